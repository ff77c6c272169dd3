#include <map>
#include <set>

#include "tools/cli/board.hpp"
#include "tools/cli/command.hpp"

namespace racetrack::cli {
namespace {

bool finishes(const Referee& referee, const Path& line) {
    return line.back().stage == referee.course().finished();
}

std::string in_short(const Assessment& race) {
    const Value& value = race.value;
    return (value.winner ? fmt::format("{} {}", car_letters[*value.winner], moves_in_words(race))
                         : "draw") +
           (race.winner_proved() ? "" : "?");
}

// A row for each start of the first car. Too many columns for the terminal go on below.
std::string pair_table(const StartChoice& choice, const Console& console) {
    const std::string common = in_short(choice.chosen.assessment);
    const auto is_common = [&](const StartPair& pair) {
        return in_short(pair.assessment) == common;
    };
    if (std::ranges::all_of(choice.pairs, is_common))
        return fmt::format("All {} pairs of starts give this result.\n",
                           grouped(std::to_string(choice.pairs.size())));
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

std::string block_text(const Block& block) {
    std::string cost = block.cost == 0 ? "at no cost" : "losing " + counted(block.cost, "move");
    if (block.cost == doomed) cost = "and can no longer finish";
    return fmt::format("{} {} {}, {}", car_letters[block.seat],
                       block.kind == Block::Kind::blocked ? "is blocked at" : "passes up",
                       to_string(block.wanted), cost);
}

std::string race_table(const Match& match, const PlayedRace& race) {
    const Referee& referee = match.referee();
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
    for (const Block& block : race.blocks) remark(block.move, block_text(block));
    for (const int seat : {0, 1}) {
        const Path& line = race.paths[seat];
        for (std::size_t move = 0; move < line.size(); ++move) {
            row_of(move)[1 + 2 * seat] = to_string(line[move].at);
            row_of(move)[2 + 2 * seat] = move == 0 ? "start" : to_string(line[move].velocity);
        }
        for (const Incident& crash : match.crashes(seat))
            remark(crash.move, fmt::format("{} {}", car_letters[seat], in_words(crash, referee)));
        if (race.is_out[seat]) {
            remark(line.size(), fmt::format("{} has no legal move and is out", car_letters[seat]));
        } else if (finishes(referee, line)) {
            remark(line.size() - 1, fmt::format("{} finishes", car_letters[seat]));
        }
    }
    return as_table(rows, "><><><");
}

std::string race_text(const Match& match, const PlayedRace& race, const Console& console,
                      const MoveListOption& list) {
    const Referee& referee = match.referee();
    // Two cars' numbers would hide each other, and need colour to be told apart.
    const int seat = race.assessment.value.winner.value_or(0);
    const int other = other_seat(seat);
    const std::string key = fmt::format("numbers: {}'s moves; {}: {}'s", car_letters[seat],
                                        trail_marks[other], car_letters[other]);
    std::string text = marked_track(referee, console, key, [&](draw::TextPicture& picture) {
        for (const State& stop : race.paths[other])
            picture.mark(stop.at, trail_marks[other], car_tints[other]);
        picture.number_moves(race.paths[seat], car_tints[seat]);
    });
    text += list.shown(race.paths[seat].size() - 1, [&] { return race_table(match, race); });
    return match.is_over() ? text : text + "From here the position repeats.\n";
}

std::string times_alone(const DuelResult& result) {
    std::string text;
    for (const int seat : {0, 1}) {
        const int moves = result.moves_alone[seat];
        text += fmt::format("{}, the {} car, starts on {}; alone it {}.\n", car_letters[seat],
                            seat_name(seat), to_string(result.race.paths[seat].front().at),
                            moves == doomed ? "cannot finish" : "needs " + counted(moves, "move"));
    }
    return text;
}

}  // namespace

Exit run_duel(CommandLine& options, Engine& engine, Console& console) {
    options.examples = {"racetrack duel tracks/classic.json --draw race.svg",
                        "printf 'S....F\\nS....F\\n' | racetrack duel - --first 0,0 --second 0,1"};
    options.main_options = {"first", "second", "draw", "save", "all-moves", "time-limit", "json"};
    DuelRequest request;
    request.declare(options);
    DrawOption picture(options, "the race");
    SaveOption save(options, "the race");
    MoveListOption list(options);
    TrackArgument track(options);
    LimitOptions limits(options);
    options.parse();

    const Watch watch(limits);
    picture.check({track.file}, save.path);
    check_output(save.path, {track.file});
    request.starts.take_start(track.load, 0);
    request.track = engine.open(picture.showing_errors(engine, track));
    const Search search(watch.rest());
    const DuelResult result = engine.run(request, search);

    const PlayedRace& race = result.race;
    const Stats& stats = result.stats;
    console.print_heading(*result.track, headline(result));
    if (result.starts.pairs.empty()) {
        console.print(search.explain_with_bound(*result.limit, stats));
        console.report(json_of(result));
        return Exit::limit;
    }
    // For many pairs, the table and the JSON each take longer than the proof.
    if (result.starts.pairs.size() > 1 && !console.wants_json())
        console.print(pair_table(result.starts, console));
    console.print(times_alone(result) + '\n' + race_text(*result.match, race, console, list) +
                  '\n');
    console.print(
        result.limit
            ? "From the limit on, each car took its fastest free move, and did not block.\n" +
                  established(race.assessment) + search.explain(*result.limit, stats)
            : fmt::format("Proved in {}, using {}.\n", as_duration(stats.seconds),
                          as_size(stats.peak_bytes)));
    const auto is_proved = [](const StartPair& pair) { return pair.assessment.proved(); };
    if (!result.limit && !std::ranges::all_of(result.starts.pairs, is_proved))
        console.print("A limit left some pairs of starts open. They do not bear on the result.\n");
    if (!result.limit || !search.stop.stop_requested()) {
        save.write(*result.track, game_of(result));
        picture.write(engine, result);
    }
    if (console.wants_json()) console.report(json_of(result));
    return result.limit ? Exit::limit : Exit::done;
}

}  // namespace racetrack::cli
