#include "solver/engine/learning/model.hpp"

#include "solver/draw/palette.hpp"
#include "solver/engine/internal.hpp"
#include "solver/track/limits.hpp"

namespace racetrack {

std::vector<std::pair<Action, Verdict>> successors(const OpenTrack& open, const State& state) {
    const Stage finished = open.referee.course().finished();
    if (state.stage == finished) return {};
    if (!open.track.road.nodes.contains(state.at))
        throw RequestError(fmt::format("{} is not on the road", to_string(state.at)));
    const Box fastest = Box::spanning({}, {}).grown(limits::speed);
    if (state.stage > finished || !fastest.contains(state.velocity) || state.wait < 0 ||
        state.wait > open.track.rules.penalty || (state.wait > 0 && state.velocity != Vec{})) {
        throw RequestError(
            fmt::format("expected a speed up to {}, a stage from 0 to {}, and a wait from 0 to {} "
                        "and only at rest",
                        limits::speed, finished, open.track.rules.penalty));
    }
    std::vector<std::pair<Action, Verdict>> moves;
    for (Action action = 0; action < action_count; ++action) {
        const Verdict verdict = open.referee.move(state, all_accelerations[action]);
        if (verdict.survives()) moves.emplace_back(action, verdict);
    }
    return moves;
}

std::vector<TableRow> moves_to_finish(const OpenTrack& open, const Control& control) {
    SearchContext context = control.context();
    const FinishTable table(StateGraph(open.referee), context);
    Charge charge(context.memory());
    charge.raise_to(table.reachable_states() * sizeof(TableRow));
    std::vector<TableRow> rows;
    rows.reserve(table.reachable_states());
    table.for_each([&](const State& state, int moves) {
        if (rows.size() % 4096 == 0) context.poll();
        rows.push_back({state, moves == doomed ? -1 : moves});
    });
    return rows;
}

Box velocities_within_reach(const Layout& layout) {
    // The move before stayed on the road, and the driver and a gust each add one.
    const Vec most = layout.bounds().max - layout.bounds().min + Vec{2, 2};
    return Box::spanning(Vec{} - most, most);
}

Box nodes_within_reach(const Layout& layout) {
    const Box velocities = velocities_within_reach(layout);
    return {layout.bounds().min + velocities.min, layout.bounds().max + velocities.max};
}

draw::Scene scene_of(const Trail& line, const PrintedOn& paper) {
    const OpenTrack& open = *line.track;
    const Box reach = nodes_within_reach(open.track);
    Path path;
    for (const Vec node : line.nodes) {
        if (!reach.contains(node))
            throw RequestError(fmt::format("{} is too far from the track", to_string(node)));
        path.push_back({node, path.empty() ? Vec{} : node - path.back().at});
    }
    draw::Sheet sheet = sheet_of(open, path, paper);
    draw::draw_line(sheet, path, {.colour = draw::palette::cars[0], .name = "the car"});
    return std::move(sheet).finish(open.title, open.conditions);
}

}  // namespace racetrack
