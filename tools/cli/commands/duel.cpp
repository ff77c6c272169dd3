#include "solver/race/duel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "solver/draw/race_picture.hpp"
#include "solver/race/replay.hpp"
#include "tools/cli/board.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/line_text.hpp"
#include "tools/cli/log.hpp"
#include "tools/cli/output_file.hpp"
#include "tools/cli/race_starts.hpp"
#include "tools/cli/save_option.hpp"
#include "tools/cli/search_options.hpp"
#include "tools/cli/wording.hpp"
#include "tools/json/race.hpp"
#include "tools/json/results.hpp"

namespace racetrack::cli {
namespace {

using Rows = std::vector<std::vector<std::string>>;

std::string verdict(const PlayedRace& played, const StartChoice& choice) {
    const Assessment& race = played.assessment;
    if (choice.chosen.assessment.proved() && !race.proved()) {
        return in_words(race.value) + ", proved; the lines shown may not be best play";
    }
    return fmt::format("{}, {}", in_words(race.value),
                       race.proved() ? "proved" : "by an estimate: not proved");
}

bool finishes(const Referee& referee, const Path& line) {
    return line.back().stage == referee.course().finished();
}

std::string in_short(const Assessment& race) {
    const Value& value = race.value;
    return (value.winner ? fmt::format("{} {}", car_letters[*value.winner], value.moves) : "draw") +
           (race.proved() ? "" : "?");
}

// A row for each start of the first car. Too many columns for the terminal go on below.
std::string pair_table(const StartChoice& choice, const Console& console) {
    std::set<Vec> seconds;
    std::map<Vec, std::map<Vec, std::string>> results;
    std::size_t width = 0;
    for (const StartPair& pair : choice.pairs) {
        const bool chosen =
            pair.first == choice.chosen.first && pair.second == choice.chosen.second;
        const std::string cell = fmt::format("{}{}", chosen ? "*" : "", in_short(pair.assessment));
        seconds.insert(pair.second);
        results[pair.first][pair.second] = cell;
        width = std::max(
            {width, cell.size(), to_string(pair.first).size(), to_string(pair.second).size()});
    }
    const auto at_once = std::max<std::size_t>(console.terminal().columns / (width + 2), 3) - 2;
    std::string text = "Winner and moves by start: A's down, B's across, * as both would pick.\n";
    for (auto second = seconds.begin(); second != seconds.end();) {
        Rows rows{{""}};
        for (const auto& [first, row] : results) rows.push_back({to_string(first)});
        for (; second != seconds.end() && rows[0].size() <= at_once; ++second) {
            rows[0].push_back(to_string(*second));
            for (std::size_t i = 1; const auto& [first, row] : results) {
                rows[i++].push_back(row.contains(*second) ? row.at(*second) : "-");
            }
        }
        text += as_table(rows, std::string(rows[0].size(), '>')) + '\n';
    }
    return text;
}

std::string describe(const Block& block) {
    std::string cost = block.cost == 0 ? "at no cost" : "losing " + counted(block.cost, "move");
    if (block.cost == doomed) cost = "and can no longer finish";
    return fmt::format("{} {} {}, {}", car_letters[block.seat],
                       block.kind == Block::Kind::blocked ? "is blocked at" : "passes up",
                       to_string(block.wanted), cost);
}

std::string race_table(const Referee& referee, const PlayedRace& race) {
    Rows rows{{"move", "A to", "velocity", "B to", "velocity"}};
    const auto row_of = [&](std::size_t move) -> std::vector<std::string>& {
        while (rows.size() <= move + 1) {
            rows.push_back({std::to_string(rows.size() - 1), "", "", "", "", ""});
        }
        return rows[move + 1];
    };
    const auto remark = [&](std::size_t move, const std::string& words) {
        std::string& remarks = row_of(move).back();
        remarks += fmt::format("{}{}", remarks.empty() ? "" : "; ", words);
    };
    for (const Block& block : race.blocks) remark(block.move, describe(block));
    for (const int seat : {0, 1}) {
        const Path& line = race.paths[seat];
        for (std::size_t move = 0; move < line.size(); ++move) {
            row_of(move)[1 + 2 * seat] = to_string(line[move].at);
            row_of(move)[2 + 2 * seat] = move == 0 ? "start" : to_string(line[move].velocity);
        }
        if (race.is_out[seat]) {
            remark(line.size(), fmt::format("{} has no legal move and is out", car_letters[seat]));
        } else if (finishes(referee, line)) {
            remark(line.size() - 1, fmt::format("{} finishes", car_letters[seat]));
        }
    }
    return as_table(rows, "><><><");
}

std::string race_text(const Referee& referee, const PlayedRace& race, const Console& console) {
    std::string text;
    if (auto picture = small_picture(referee.track(), console)) {
        // Two cars' numbers would hide each other, and need colour to be told apart.
        const int seat = race.assessment.value.winner.value_or(0);
        const int other = other_seat(seat);
        for (const State& stop : race.paths[other]) {
            picture->mark(stop.at, trail_marks[other], car_tints[other]);
        }
        picture->number_moves(race.paths[seat], car_tints[seat]);
        const std::string key =
            fmt::format("numbers: {}'s moves; {}: {}'s; {}", car_letters[seat], trail_marks[other],
                        car_letters[other], picture_key(referee));
        text +=
            picture->to_string(console.terminal().colour) + console.styled(key, Tint::dim) + "\n\n";
    }
    text += race_table(referee, race);
    const bool ends = finishes(referee, race.paths[0]) || finishes(referee, race.paths[1]) ||
                      (race.is_out[0] && race.is_out[1]);
    return ends ? text : text + "From here the position repeats.\n";
}

draw::Scene scene_of(const OpenTrack& opened, const Referee& referee, const PlayedRace& race,
                     const std::string& headline) {
    std::array<draw::CarLine, 2> cars;
    for (const int seat : {0, 1}) {
        const Path& line = race.paths[seat];
        cars[seat] = {line, car_name(seat), overshoots(referee, line), race.is_out[seat]};
    }
    std::vector<draw::Detour> detours(race.blocks.size());
    std::ranges::transform(race.blocks, detours.begin(), [](const Block& block) {
        return draw::Detour{block.seat, block.move, block.wanted,
                            block.kind == Block::Kind::blocked};
    });
    return draw::race_sheet(opened.track, cars, detours, opened.medium)
        .finish(opened.title(), fmt::format("{} · {}", headline, opened.conditions()));
}

std::string alone(const FinishTable& table, const PlayedRace& race) {
    std::string text;
    for (const int seat : {0, 1}) {
        const State& start = race.paths[seat].front();
        const int moves = table.moves(start);
        text += fmt::format("{}, the {}, starts on {}; alone it {}.\n", car_letters[seat],
                            car_name(seat), to_string(start.at),
                            moves == doomed ? "cannot finish" : "needs " + counted(moves, "move"));
    }
    return text;
}

Stats stats_of(const SearchContext& context) {
    return {"duel", context.counters, context.seconds(), context.memory().peak()};
}

struct DuelCommand {
    TrackOptions track;
    RaceStarts starts;
    SearchLimits limits;
    DrawOption picture;
    SaveOption save;

    void declare(Options& options) {
        starts.declare(options);
        picture.declare(options, "the race");
        save.declare(options, "the race");
        track.declare(options, picture);
        declare_search_options(options, limits);
    }

    Exit run(Console& console) {
        picture.check({track.file}, save.path());
        save.check({track.file});
        const OpenTrack opened = starts.open(track, 0);
        Search search(limits);
        const Referee referee(opened.track);
        const std::vector<State> firsts = starts.choices(referee, 0);
        const std::vector<State> seconds = starts.choices(referee, 1);
        std::set<State> roots(firsts.begin(), firsts.end());
        roots.insert(seconds.begin(), seconds.end());

        std::optional<FinishTable> table;
        try {
            table.emplace(StateGraph(referee, {roots.begin(), roots.end()}), search.context());
        } catch (const LimitReached& reached) {
            log::end_progress();
            console.print(console.styled(opened.title() + ": no answer", Tint::bold) + '\n' +
                          opened.summary() + '\n' + search.explain(reached.limit()));
            const Stats stats = stats_of(search.context());
            console.report(
                opened.described(json::of_unfinished_duel(reached.limit(), stats.counters.depth + 1)
                                     .set("stats", json::of(stats))));
            return Exit::limit;
        }
        Duel duel(*table, search.context());
        const StartChoice choice = duel.choose_starts(firsts, seconds);
        const PlayedRace race = duel.play_out(choice);
        log::end_progress();

        const Assessment& result = race.assessment;
        const std::string headline = verdict(race, choice);
        console.print(console.styled(opened.title() + ": " + headline, Tint::bold) + '\n' +
                      opened.summary() + '\n');
        if (choice.pairs.size() > 1) console.print(pair_table(choice, console));
        console.print(alone(*table, race) + '\n' + race_text(referee, race, console) + '\n');
        const Stats stats = stats_of(search.context());
        search.context().counters.depth = 0;  // What is proved of a race is told for each car.
        console.print(result.proved()
                          ? fmt::format("Proved in {}, using {}.\n", as_duration(stats.seconds),
                                        as_size(stats.peak_bytes))
                          : established(result) + search.explain(*result.limit));
        if (!search.token().stop_requested()) {
            save.write(opened, game_of(race.paths));
            if (picture.wanted()) picture.write(scene_of(opened, referee, race, headline));
        }
        console.report(opened.described(json::of(race, choice).set("stats", json::of(stats))));
        return result.proved() ? Exit::done : Exit::limit;
    }
};

}  // namespace

Command duel_command() {
    return make_command<DuelCommand>(
        "duel", "Solve the race of two cars",
        {"racetrack duel tracks/classic.json --draw race.svg",
         "printf 'S....F\\nS....F\\n' | racetrack duel - --first 0,0 --second 0,1"});
}

}  // namespace racetrack::cli
