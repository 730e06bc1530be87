fn main() {
    // The samples are embedded, and a new file among them must be noticed.
    println!("cargo::rerun-if-changed=../../../data");
}
