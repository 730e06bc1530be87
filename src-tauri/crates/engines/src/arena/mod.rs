mod declaration;
mod examples;
mod paths;
mod turns;

pub(crate) use turns::Arena;

pub(crate) static ENGINE: crate::Engine = crate::Engine {
    runner: prumo_sim::Runner {
        declaration: &declaration::DECLARATION,
        check: crate::combat::check,
        run: crate::combat::run,
        is_usual: |_, _, _| false,
        outside: None,
    },
    views: &crate::combat::VIEWS,
    template: crate::combat::template("arena fight", "&Arena Fight…", "Teams on a grid"),
    wiring: crate::combat::WIRING,
    examples: examples::EXAMPLES,
    pacing: None,
};
