//! A designer's names, made fit for a file system or a programming language.

use std::collections::HashSet;

use prumo_words::excerpt;

/// What a target accepts as a name.
#[derive(Debug)]
pub(crate) struct Spelling {
    /// Finishes "… is called x in …".
    pub target: &'static str,
    pub allows: fn(char) -> bool,
    pub allows_first: fn(char) -> bool,
    /// Words with spaces between them.
    pub reserved: &'static str,
    pub ignores_case: bool,
    pub longest: usize,
}

/// Safe on Windows, macOS and Linux: no folder, no hidden file, no device.
pub(crate) const FILE: Spelling = Spelling {
    target: "file names",
    allows: |c| c.is_alphanumeric() || "_- ".contains(c),
    allows_first: |c| c.is_alphanumeric() || c == '_',
    reserved: "con prn aux nul com0 com1 com2 com3 com4 com5 com6 com7 com8 com9 \
               lpt0 lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9",
    ignores_case: true,
    longest: 50,
};

impl Spelling {
    fn fold(&self, name: &str) -> String {
        if self.ignores_case { name.to_lowercase() } else { name.to_owned() }
    }

    pub fn is_reserved(&self, name: &str) -> bool {
        let name = self.fold(name);
        self.reserved.split(' ').any(|word| word == name)
    }

    pub fn takes(&self, name: &str) -> bool {
        self.mend(name) == name && !self.is_reserved(name)
    }

    fn mend(&self, name: &str) -> String {
        // Where only ASCII will do, other letters are transliterated.
        let is_ascii_only = !(self.allows)('é');
        let name = if is_ascii_only { &deunicode::deunicode(name) } else { name };
        let mended = name.trim().chars().map(|c| if (self.allows)(c) { c } else { '_' });
        let lead = name.trim().chars().next().is_none_or(|c| (self.allows)(c) && !(self.allows_first)(c));
        lead.then_some('_').into_iter().chain(mended).take(self.longest).collect()
    }
}

/// The names of one scope, which must all differ.
pub(crate) struct Names {
    spelling: &'static Spelling,
    taken: HashSet<String>,
    /// Carries on from clash to clash, so that many names that mend alike stay quick.
    suffixes: std::collections::HashMap<String, usize>,
}

impl Names {
    pub fn new(spelling: &'static Spelling) -> Self {
        Self { spelling, taken: HashSet::new(), suffixes: Default::default() }
    }

    /// Says so if the name had to change. `owner` is the table of a column or row.
    pub fn take(&mut self, name: &str, owner: &str, warnings: &mut Vec<String>) -> String {
        let (spelling, mended) = (self.spelling, self.spelling.mend(name));
        let is_reserved = spelling.is_reserved(&mended);
        let base = if is_reserved { format!("{mended}_") } else { mended };
        let mut free = base.clone();
        while !self.taken.insert(spelling.fold(&free)) {
            let suffix = self.suffixes.entry(spelling.fold(&base)).or_insert(1);
            *suffix += 1;
            let suffix = format!("_{suffix}");
            free = base.chars().take(spelling.longest - suffix.len()).chain(suffix.chars()).collect();
        }
        if free != name {
            let cause = match () {
                () if free != base => "it would collide with another name",
                () if is_reserved => "it is a reserved word",
                () => "it cannot be spelt that way",
            };
            let owner = if owner.is_empty() { String::new() } else { format!(" of {owner}") };
            warnings.push(format!(
                "{}{owner} is {free} in {}, where {cause}.",
                excerpt(name),
                spelling.target
            ));
        }
        free
    }
}
