//! Where stocks come from and where they go.

use prumo_chart::{Axis, Bar, FlowDiagram, FlowEdge, Ranking};
use prumo_formula::World;
use prumo_present::report::GroupLayout::Row;
use prumo_present::report::{Block, Options, PictureBlock, ReportCell, ReportRow, TextStyle, Tile, TileLook};
use prumo_present::{Answer, PictureSpec, Tooltip};
use prumo_sim::Argument;
use prumo_words::title;

use super::PersonaRun;
use crate::economy::actions::Part;
use crate::economy::game::{Game, Term};
use crate::economy::player::Account;

/// With more faucets or sinks than this, each table's are drawn as one.
const MOST_NODES: usize = 14;
const MOST_BARS: usize = 16;
const WASTE: &str = "Wasted at the cap";

/// What one account gives of a stock or takes, for an average player.
struct Flow {
    account: usize,
    stock: usize,
    is_sink: bool,
    amount: f64,
}

impl PersonaRun<'_> {
    fn flows(&self) -> Vec<Flow> {
        let (stocks, players) = (self.results.stocks.len(), self.results.cohort.players as f64);
        let cells = self.results.ledger.as_flattened().iter().enumerate().filter(|it| *it.1 > 0.0);
        cells
            .map(|(at, total)| Flow {
                account: at / 2 / stocks,
                stock: at / 2 % stocks,
                is_sink: at % 2 == 1,
                amount: total / players,
            })
            .collect()
    }

    fn wasted(&self, stock: usize) -> f64 {
        self.results.stocks[stock].totals[2].mean()
    }
}

pub(super) fn faucets_and_sinks(run: &PersonaRun<'_>, options: &Options) -> Answer<Vec<Block>> {
    let (picker, legend, words) = (run.stock_picker(options), &run.results.legend, run.context.words);
    let (at, stock) = (picker.index(), &legend.stocks[picker.index()]);
    let total = |result| {
        let tile = run.tiles.tile(result, &[Argument::Name(stock.key.clone())]);
        Tile { title: format!("{} {}", stock.label, tile.label.to_lowercase()), ..tile }
    };
    let flows = run.flows().into_iter().filter(|it| it.stock == at);
    let mut bars: Vec<(usize, String, f64)> =
        flows.map(|it| (it.is_sink.into(), legend.accounts[it.account].label.clone(), it.amount)).collect();
    bars.sort_by(|a, b| a.0.cmp(&b.0).then(b.2.total_cmp(&a.2)));
    let abridged = |alike: &[(usize, String, f64)]| {
        let (main, rest) =
            alike.split_at(if alike.len() > MOST_BARS / 2 { MOST_BARS / 2 - 1 } else { alike.len() });
        let others =
            rest.first().map(|it| (it.0, format!("{} others", rest.len()), rest.iter().map(|it| it.2).sum()));
        main.iter().cloned().chain(others).collect::<Vec<_>>()
    };
    let mut bars: Vec<_> = bars.chunk_by(|a, b| a.0 == b.0).flat_map(abridged).collect();
    bars.extend((run.wasted(at) > 0.0).then(|| (2, WASTE.to_owned(), run.wasted(at))));
    let ranking = Ranking {
        title: "Faucets and sinks".to_owned(),
        axis: Axis::titled(format!("{} for an average player", stock.label)),
        rows: bars.iter().map(|it| it.1.clone()).collect(),
        series: ["Faucets", "Sinks", "Waste"].map(str::to_owned)[..2 + usize::from(run.wasted(at) > 0.0)]
            .to_vec(),
        bars: bars
            .iter()
            .enumerate()
            .map(|(row, it)| Bar { row, series: it.0, value: it.2, whisker: None })
            .collect(),
        ..Ranking::default()
    };
    let tooltips = bars
        .iter()
        .map(|it| Tooltip { title: it.1.clone(), lines: vec![(stock.label.clone(), words.number(it.2))] });
    let picture = match bars.len() as u32 {
        0 => TextStyle::Soft.of(format!("Nothing gives or takes {}.", stock.label)),
        count => {
            PictureBlock::of(PictureSpec { tooltips: tooltips.collect(), ..PictureSpec::of(ranking) }.keep())
                .height(70 + 22 * count)
                .into()
        }
    };
    let queue = |it: &crate::economy::results::Named| {
        let tile = run.tiles.tile("idle_share", &[Argument::Name(it.key.clone())]);
        ReportRow::new(&it.label, [ReportCell::value(Tile { title: format!("{} idle", it.label), ..tile })])
    };
    let queues = (!legend.queues.is_empty()).then(|| {
        Block::table(
            "Queues",
            [ReportRow::heading("Queue", ["Idle"])].into_iter().chain(legend.queues.iter().map(queue)),
        )
    });
    let totals = TileLook::Cards.of(["earned", "spent", "wasted", "balance"].map(total));
    Ok([Row.of([TextStyle::Label.of("Stock"), picker.into()]), totals, picture]
        .into_iter()
        .chain(queues)
        .collect())
}

/// The flows that the rows declare, whether or not any player used them.
fn declared(game: &Game<'_>) -> Vec<Flow> {
    let stocks_in = |&(term, stock): &Part| -> Vec<usize> {
        let Term::Formula(at) = term else { return Vec::from_iter(stock) };
        let program = match game.formulas[at].cell {
            Ok((.., cell)) => game.project.cell_formula(cell).map(|it| it.0),
            Err(setting) => game.setup.rule(setting).ok().flatten(),
        };
        let steps: Vec<usize> = program
            .into_iter()
            .flat_map(|it| it.step_names())
            .filter_map(|it| game.stock_named(it))
            .collect();
        if steps.is_empty() { Vec::from_iter(stock) } else { steps }
    };
    let mut flows = Vec::new();
    let mut add = |account: usize, parts: &[Part], is_sink: bool| {
        flows.extend(parts.iter().flat_map(stocks_in).map(|stock| Flow {
            account,
            stock,
            is_sink,
            amount: 0.0,
        }));
    };
    for action in &game.actions {
        add(action.account, &action.costs, true);
        add(action.account, &action.rewards, false);
    }
    for source in &game.sources {
        let account = source.action.map_or(Account::OwnRate.of(game), |it| game.actions[it].account);
        add(
            account,
            &[(Term::Fixed(1.0), Some(source.stock))],
            matches!(source.amount, Term::Fixed(rate) if rate < 0.0),
        );
    }
    for (rule, account, is_sink) in
        [(game.visit_reward, Account::Visits, false), (game.rush, Account::Rushing, true)]
    {
        add(account.of(game), rule.map(|it| (Term::Formula(it), game.only_stock())).as_slice(), is_sink);
    }
    flows
}

pub(super) fn diagram(run: &PersonaRun<'_>, _: &Options) -> Answer<Vec<Block>> {
    let (legend, words) = (&run.results.legend, run.context.words);
    let mut flows = declared(&Game::read(run.context.setup(&run.variant)?)?);
    flows.extend(run.flows());
    flows.sort_by_key(|it| it.account);
    let (mut sides, mut edges) = ([Vec::<String>::new(), Vec::new()], Vec::<(FlowEdge, f64)>::new());
    let mut add = |name: String, stock: usize, is_sink: bool, amount: f64| {
        let nodes = &mut sides[usize::from(is_sink)];
        let node = nodes.iter().position(|it| *it == name).unwrap_or(nodes.len());
        nodes.extend((node == nodes.len()).then_some(name));
        match edges.iter_mut().find(|it| (it.0.node, it.0.stock, it.0.is_sink) == (node, stock, is_sink)) {
            Some(known) => known.1 += amount,
            None => edges.push((FlowEdge { node, stock, is_sink, share: 0.0 }, amount)),
        }
    };
    for is_sink in [false, true] {
        let own: Vec<&Flow> = flows.iter().filter(|it| it.is_sink == is_sink).collect();
        let is_crowded = own.chunk_by(|a, b| a.account == b.account).count() > MOST_NODES;
        for Flow { account, stock, amount, .. } in own {
            let named = &legend.accounts[*account];
            add(
                if is_crowded && !named.table.is_empty() { title(&named.table) } else { named.label.clone() },
                *stock,
                is_sink,
                *amount,
            );
        }
    }
    (0..legend.stocks.len())
        .filter(|it| run.wasted(*it) > 0.0)
        .for_each(|it| add(WASTE.to_owned(), it, true, run.wasted(it)));
    let total = |stock: usize, is_sink: bool| -> f64 {
        edges.iter().filter(|it| (it.0.stock, it.0.is_sink) == (stock, is_sink)).map(|it| it.1).sum()
    };
    let of_side = |is_sink: bool| {
        let edges = &edges;
        sides[usize::from(is_sink)].iter().enumerate().map(move |(node, name)| {
            let own = edges.iter().filter(|it| (it.0.node, it.0.is_sink) == (node, is_sink));
            Tooltip {
                title: name.clone(),
                lines: own.map(|it| (legend.stocks[it.0.stock].label.clone(), words.number(it.1))).collect(),
            }
        })
    };
    let of_stocks = legend.stocks.iter().enumerate().map(|(at, it)| Tooltip {
        title: it.label.clone(),
        lines: [("In", false), ("Out", true)]
            .map(|(label, is_sink)| (label.to_owned(), words.number(total(at, is_sink))))
            .into(),
    });
    let tooltips = of_side(false).chain(of_stocks).chain(of_side(true)).collect();
    let shared = |&(edge, amount): &(FlowEdge, f64)| {
        let whole = total(edge.stock, false).max(total(edge.stock, true));
        FlowEdge { share: if amount > 0.0 { amount / whole } else { 0.0 }, ..edge }
    };
    let (edges, [faucets, sinks]) = (edges.iter().map(shared).collect(), sides.clone());
    let stocks = legend.stocks.iter().map(|it| it.label.clone()).collect();
    let diagram = FlowDiagram { title: "Flows".to_owned(), faucets, stocks, sinks, edges };
    let spec = PictureSpec { tooltips, least_height: diagram.least_height(), ..PictureSpec::of(diagram) };
    let hint = "An arrow is as wide as its share of the stock's flow. A dashed one is in the rows, but no player used it.";
    Ok(vec![PictureBlock::of(spec.keep()).under([TextStyle::Hint.of(hint)]).into()])
}
