// The runs as CSV, as JSON and as tables to read.
#include <filesystem>

#include "solver/engine/grade/grading.hpp"
#include "solver/engine/internal.hpp"

namespace racetrack::grade {
namespace {

using racetrack::json_of;

int finishes_of(const Run& run) {
    return std::ssize(run.races) - std::ranges::count(run.races, std::optional<int>());
}

int moves_shown(const Run& run) {
    return run.shown ? run.shown->review.match->moves_of(0) : 0;
}

/// Moves beyond the optimum, on average under chance.
std::optional<double> gap_of(const Run& run) {
    const Standard& standard = run.standard;
    if (run.status != "finished" || !standard.counts_moves || !standard.value) return std::nullopt;
    return run.mean.value_or(moves_shown(run)) - *standard.value;
}

/// Without chance, moves are whole numbers.
Json json_of_count(const Run& run, std::optional<double> moves) {
    return moves && !run.standard.has_dice ? Json(static_cast<int>(*moves)) : json_of(moves);
}

Json record(const Run& run, const std::string& agent, const std::string& track) {
    const Standard& standard = run.standard;
    const std::optional<CostlyMove>& costly = run.costly;
    return {{"agent", agent},
            {"track", track},
            {"status", run.status},
            {"moves", run.mean && standard.counts_moves ? Json(*run.mean) : Json(moves_shown(run))},
            {"optimum", standard.counts_moves ? json_of_count(run, standard.value) : Json()},
            {"gap", json_of_count(run, gap_of(run))},
            {"first_costly_move", costly ? Json(costly->move) : Json()},
            {"cost", costly ? json_of_moves(costly->loss) : Json()},
            {"better_x", costly ? Json(costly->better.x) : Json()},
            {"better_y", costly ? Json(costly->better.y) : Json()},
            {"races", run.races.size()},
            {"finishes", finishes_of(run)},
            {"objective", standard.has_dice ? Json(objective_name(standard.counts_moves)) : Json()},
            {"mean", json_of(run.mean)},
            {"standard_error", json_of(run.standard_error)},
            {"value", standard.has_dice ? json_of(standard.value) : Json()},
            {"note", run.note}};
}

Json record(const Run& run, const Request& request) {
    return record(run, request.agents.commands[run.agent], request.tracks[run.track]->file);
}

/// Its last letters and digits, which tell commands apart best, with a dash after each word.
std::string slug_of(std::string_view text) {
    constexpr std::size_t longest = 40;
    std::string slug;
    for (const char next : lower_case(text.substr(std::max(text.size(), longest) - longest))) {
        const bool is_plain = (next >= 'a' && next <= 'z') || (next >= '0' && next <= '9');
        if (is_plain || (!slug.empty() && slug.back() != '-')) slug += is_plain ? next : '-';
    }
    if (slug.ends_with('-')) slug.pop_back();
    return slug;
}

std::string score_in_words(const Run& run) {
    if (!run.mean) return std::to_string(moves_shown(run));
    if (!run.standard.counts_moves)
        return fmt::format("{} of {} finish", finishes_of(run), run.races.size());
    return fmt::format("{:.2f}", *run.mean) +
           (run.standard_error ? fmt::format(" +-{:.2f}", *run.standard_error) : "");
}

std::string costly_in_words(const CostlyMove& costly) {
    return fmt::format("{} ({}; better: {})",
                       costly.move == 0 ? "the start" : fmt::format("move {}", costly.move),
                       costly.loss == doomed ? "a blunder" : fmt::format("+{}", costly.loss),
                       to_string(costly.better));
}

}  // namespace

std::string as_csv(const Grading& grading) {
    std::string csv = csv_header(record({}, "", ""));
    for (const Run& run : grading.runs) csv += csv_line(record(run, grading.request));
    return csv;
}

Json json_of(const Grading& grading) {
    const auto of_run = [&](const Run& run) {
        return merged(record(run, grading.request), {{"log", run.log}});
    };
    return merged(status_of(grading.limit), {{"runs", list_of(grading.runs, of_run)}});
}

std::string game_name(const Request& request, std::size_t agent, std::size_t track) {
    return fmt::format("{}-{}-{}-on-{}.json", agent + 1, track + 1,
                       slug_of(request.agents.commands[agent]),
                       slug_of(std::filesystem::path(request.tracks[track]->file).stem().string()));
}

std::string in_words(const Standard& standard) {
    if (!standard.value)
        return standard.limit ? fmt::format("no optimum: {}", LimitReached(*standard.limit).what())
                              : "unsolvable";
    if (!standard.has_dice) return "optimum " + counted(static_cast<int>(*standard.value), "move");
    return standard.counts_moves ? fmt::format("at best {:.2f} moves expected", *standard.value)
                                 : fmt::format("at best {:.1f}% finish", 100 * *standard.value);
}

Table readable_runs(const Grading& grading, std::size_t track) {
    Table rows{{"agent", "result", "moves", "gap", "first costly move", "note"}};
    for (const Run& run : grading.runs) {
        if (run.track != track) continue;
        const std::optional<double> gap = gap_of(run);
        rows.push_back({printable(grading.request.agents.commands[run.agent]),
                        std::string(run.status), score_in_words(run),
                        gap ? fmt::format("{:+.{}f}", *gap, run.standard.has_dice ? 2 : 0) : "-",
                        run.costly ? costly_in_words(*run.costly) : "-", run.note});
    }
    return rows;
}

Table readable_standings(const Grading& grading) {
    Table rows{{"agent", "finished", "crashed", "illegal", "timeout", "died", "mean gap"}};
    const std::vector<std::string> statuses(rows[0].begin() + 1, rows[0].end() - 1);
    for (std::size_t agent = 0; const std::string& command : grading.request.agents.commands) {
        std::vector<std::string_view> results;
        double percent = 0;
        int gaps = 0;
        for (const Run& run : grading.runs) {
            if (run.agent != agent) continue;
            results.push_back(run.status);
            if (const auto gap = gap_of(run)) percent += 100 * *gap / *run.standard.value, ++gaps;
        }
        std::vector<std::string>& row = rows.emplace_back(1, printable(command));
        for (const std::string& status : statuses)
            row.push_back(std::to_string(std::ranges::count(results, status)));
        row.push_back(gaps > 0 ? fmt::format("{:.1f}%", percent / gaps) : "-");
        ++agent;
    }
    return rows;
}

}  // namespace racetrack::grade
