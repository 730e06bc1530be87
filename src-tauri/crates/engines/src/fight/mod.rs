mod declaration;
mod turns;

pub(crate) use turns::Fight;

pub(crate) static ENGINE: crate::Engine = crate::Engine {
    runner: prumo_sim::Runner {
        declaration: &declaration::DECLARATION,
        check: crate::combat::check,
        run: crate::combat::run,
    },
    pacing: None,
};
