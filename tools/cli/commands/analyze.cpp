#include "solver/search/analyze.hpp"

#include <fmt/core.h>

#include <new>

#include "solver/draw/overlays.hpp"
#include "solver/draw/palette.hpp"
#include "solver/draw/track_picture.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/line_text.hpp"
#include "tools/cli/log.hpp"
#include "tools/cli/output_file.hpp"
#include "tools/cli/search_options.hpp"
#include "tools/cli/track_options.hpp"
#include "tools/cli/wording.hpp"
#include "tools/json/results.hpp"

namespace racetrack::cli {
namespace {

// "137", or "about 1.4 × 10^35" once the digits no longer help.
std::string rough_count(const std::string& digits) {
    constexpr std::size_t most_digits = 15;
    if (digits.size() <= most_digits) return grouped(digits);
    return fmt::format("about {}.{} × 10^{}", digits[0], digits[1], digits.size() - 1);
}

std::string verdict(const Analysis& analysis) {
    if (!analysis.moves) return "unsolvable, no line reaches the finish";
    return fmt::format("{} at best, {} optimal line{}", counted(*analysis.moves, "move"),
                       rough_count(analysis.optimal_lines),
                       analysis.optimal_lines == "1" ? "" : "s");
}

std::string figures(const Analysis& analysis) {
    return as_table({{"Reachable states", grouped(std::to_string(analysis.reachable_states))},
                     {"  of them doomed", grouped(std::to_string(analysis.doomed_states))},
                     {"Optimal lines", grouped(analysis.optimal_lines)},
                     {"Corridor", counted(analysis.corridor.size(), "node")}},
                    "<<");
}

std::string starts_table(const Analysis& analysis) {
    std::vector<std::vector<std::string>> rows{{"start", "moves"}};
    for (const auto& [at, moves] : analysis.starts) {
        rows.push_back({to_string(at), moves ? std::to_string(*moves) : "none"});
        if (moves > analysis.moves)
            rows.back().push_back(fmt::format("+{}", *moves - *analysis.moves));
    }
    return as_table(rows, "<><");
}

std::string corridor_text(const Referee& referee, const Analysis& analysis,
                          const Console& console) {
    auto picture = small_picture(referee.track(), console);
    if (!picture || analysis.corridor.empty()) return "";
    for (const Vec node : analysis.corridor) picture->mark(node, "*", Tint::yellow);
    return picture->to_string(console.terminal().colour) +
           console.styled("*: on an optimal line; " + picture_key(referee), Tint::dim) + "\n\n";
}

draw::Scene scene_of(const OpenTrack& opened, const Referee& referee, const Analysis& analysis) {
    draw::Sheet sheet(draw::extent(opened.track, analysis.line), opened.medium);
    draw::draw_track(sheet, opened.track, &opened.track.road);
    draw::draw_nodes(sheet, analysis.corridor, draw::palette::corridor, "on an optimal line");
    draw::draw_line(sheet, analysis.line,
                    {.colour = draw::palette::red_pen,
                     .name = "one such line",
                     .thin = true,
                     .last_move_dashed = overshoots(referee, analysis.line)});
    return std::move(sheet).finish(
        opened.title(),
        fmt::format("{} · {} · {}", verdict(analysis),
                    counted(analysis.reachable_states, "reachable state"), opened.conditions()));
}

struct Analyze {
    TrackOptions track;
    SearchLimits limits;
    DrawOption picture;

    void declare(Options& options) {
        picture.declare(options, "the corridor of optimal lines");
        track.declare(options, picture);
        declare_search_options(options, limits);
    }

    Exit run(Console& console) const {
        picture.check({track.file});
        const OpenTrack opened = track.open();
        Search search(limits);
        SearchContext& context = search.context();
        const Referee referee(opened.track);
        Analysis analysis;
        std::optional<Limit> limit;
        try {
            analysis = analyze(referee, context);
        } catch (const LimitReached& reached) {
            limit = reached.limit();
        } catch (const std::bad_alloc&) {
            limit = Limit::memory;
        }
        log::end_progress();

        const Stats stats{"sweep", context.counters, context.seconds(), context.memory().peak()};
        const std::string headline =
            opened.title() + ": " + (limit ? "no answer" : verdict(analysis));
        console.print(console.styled(headline, Tint::bold) + '\n' + opened.summary() + '\n');
        if (limit) {
            console.print(search.explain(*limit));
            console.report(opened.described(json::of_unfinished_analysis(*limit, stats)));
            return Exit::limit;
        }
        console.print(corridor_text(referee, analysis, console) + figures(analysis) + '\n' +
                      starts_table(analysis));
        if (picture.wanted()) picture.write(scene_of(opened, referee, analysis));
        console.report(opened.described(json::of(analysis, stats)));
        return analysis.moves ? Exit::done : Exit::answer_is_no;
    }
};

}  // namespace

Command analyze_command() {
    return make_command<Analyze>("analyze", "Count states and optimal lines, and compare starts",
                                 {"racetrack analyze tracks/oval.track --draw corridor.svg"});
}

}  // namespace racetrack::cli
