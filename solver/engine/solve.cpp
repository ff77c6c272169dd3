// One car: the optimum, and what the whole state graph says.
#include "solver/check/walk.hpp"
#include "solver/draw/palette.hpp"
#include "solver/engine/internal.hpp"

namespace racetrack {
namespace {

/// For a track on which no line finishes.
void explain_no_line(Answer& answer) {
    if (answer.track->referee.crashes_stop() || !needs_a_crash(answer.track->referee)) return;
    answer.findings.push_back({.code = "needs-a-crash",
                               .severity = Severity::note,
                               .message = "no line finishes without a crash",
                               .cures = {{"crash", "stop"}}});
}

std::vector<Incident> crashes_on(const Referee& referee, const Path& line) {
    if (!referee.crashes_stop()) return {};
    return replay(referee, game_of(referee, {&line, 1})).crashes(0);
}

std::string no_line_words(const Answer& answer) {
    const auto cause = std::ranges::find(answer.findings, "needs-a-crash", &Finding::code);
    return "unsolvable, " +
           (cause == answer.findings.end() ? "no line reaches the finish" : cause->message);
}

Json reply_with_bound(const Answer& answer, bool is_solved, Json keys) {
    if (answer.limit) keys["lower_bound"] = answer.stats.counters.depth + 1;
    keys["stats"] = json_of(answer.stats);
    return reply(answer, is_solved ? "solved" : "unsolvable", std::move(keys));
}

// "137", or "about 1.4 × 10^35" once the digits no longer help.
std::string rough_count(const std::string& digits) {
    constexpr std::size_t most_digits = 15;
    if (digits.size() <= most_digits) return grouped(digits);
    return fmt::format("about {}.{} × 10^{}", digits[0], digits[1], digits.size() - 1);
}

}  // namespace

SolveResult Engine::run(const SolveRequest& request, const Control& control) const {
    const std::vector<Contender> named = request.strategy.contenders();
    if (named.size() != 1)
        throw RequestError("there is no strategy that stands for several; name one");
    const Contender& contender = named[0];
    SearchContext context = control.context();
    const Solution solution =
        solve(StateGraph(request.track->referee), *contender.strategy, context, contender.options);
    SolveResult result{{request.track, {}, solution.limit, solution.stats}, solution};
    if (solution.status == Status::unsolvable) explain_no_line(result);
    note_ignored_chance(result);
    result.crashes = crashes_on(request.track->referee, solution.path);
    return result;
}

Json json_of(const SolveResult& result) {
    const Solution& solution = result.solution;
    const bool is_solved = solution.status == Status::solved;
    return reply_with_bound(result, is_solved,
                            {{"moves", is_solved ? Json(solution.moves()) : Json()},
                             {"optimal", solution.optimal},
                             {"path", json_of(solution.path)},
                             {"crashes", json_of(result.crashes)}});
}

std::string headline(const SolveResult& result) {
    const Solution& solution = result.solution;
    if (solution.status == Status::limit) return "no answer";
    if (solution.status == Status::unsolvable) return no_line_words(result);
    return counted(solution.moves(), "move") +
           (solution.optimal ? ", proved optimal" : ", not proved optimal");
}

draw::Scene scene_of(const SolveResult& result, const PrintedOn& paper) {
    const OpenTrack& open = *result.track;
    const Path& line = result.solution.path;
    draw::Sheet sheet = sheet_of(open, line, paper);
    draw::draw_crashes(sheet, line, contacts_of(result.crashes));
    draw::draw_line(sheet, line, {.last_move_dashed = overshoots(open.referee, line)});
    return captioned(std::move(sheet), open, headline(result));
}

AnalyzeResult Engine::run(const AnalyzeRequest& request, const Control& control) {
    const Lease lease(*this, request.track, control);
    AnalyzeResult result{{request.track}};
    result.limit = limit_of([&] { result.analysis = analyze(lease.table(), lease.context()); });
    result.stats = stats_of("sweep", lease.context());
    if (result.analysis && !result.analysis->moves) explain_no_line(result);
    note_ignored_chance(result);
    return result;
}

Json json_of(const AnalyzeResult& result) {
    const Analysis analysis = result.analysis.value_or(Analysis{});
    const auto if_known = [&](const Json& figure) { return result.analysis ? figure : Json(); };
    const auto of_start = [](const StartOptimum& start) {
        return merged(json_of(start.at), {{"moves", json_of(start.moves)}});
    };
    return reply_with_bound(result, analysis.moves.has_value(),
                            {{"moves", json_of(analysis.moves)},
                             {"reachable_states", if_known(analysis.reachable_states)},
                             {"doomed_states", if_known(analysis.doomed_states)},
                             {"optimal_lines", if_known(analysis.optimal_lines)},
                             {"corridor_nodes", if_known(analysis.corridor.size())},
                             {"starts", list_of(analysis.starts, of_start)}});
}

std::string headline(const AnalyzeResult& result) {
    if (!result.analysis) return "no answer";
    const Analysis& analysis = *result.analysis;
    if (!analysis.moves) return no_line_words(result);
    return fmt::format("{} at best, {} optimal line{}", counted(*analysis.moves, "move"),
                       rough_count(analysis.optimal_lines),
                       analysis.optimal_lines == "1" ? "" : "s");
}

draw::Scene scene_of(const AnalyzeResult& result, const PrintedOn& paper) {
    const OpenTrack& open = *result.track;
    const Analysis& analysis = result.analysis.value();
    draw::Sheet sheet = sheet_of(open, analysis.line, paper);
    draw::draw_nodes(sheet, analysis.corridor, draw::palette::corridor, "on an optimal line");
    draw::draw_crashes(sheet, analysis.line, contacts_of(crashes_on(open.referee, analysis.line)));
    draw::draw_line(sheet, analysis.line,
                    {.colour = draw::palette::red_pen,
                     .name = "one such line",
                     .thin = true,
                     .last_move_dashed = overshoots(open.referee, analysis.line)});
    return captioned(
        std::move(sheet), open,
        headline(result) + " · " + counted(analysis.reachable_states, "reachable state"));
}

}  // namespace racetrack
