//! Prints the UI's `bindings.ts`.

fn main() {
    print!("{}", prumo_workbench::typescript());
}
