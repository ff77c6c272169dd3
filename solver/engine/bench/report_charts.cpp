// What the report's charts show.
#include <cmath>

#include "solver/engine/bench/figures.hpp"
#include "solver/engine/bench/report.hpp"
#include "solver/engine/internal.hpp"

namespace racetrack::bench {
namespace {

/// A series for each contender, with the mark that `mark(trial, row)` gives for each answer, if
/// any.
template <class Mark>
Chart with_marks(Chart chart, const Comparison& comparison, Mark mark) {
    for (std::size_t index = 0; index < comparison.contenders.size(); ++index) {
        Series series{index, !comparison.contenders[index].strategy->is_exact};
        for (const Trial& trial : comparison.trials) {
            const Row* row = answer_of(comparison, trial, index);
            if (row == nullptr) continue;
            if (const std::optional<Datum> datum = mark(trial, *row)) series.data.push_back(*datum);
        }
        chart.series.push_back(std::move(series));
    }
    return chart;
}

Datum time_mark(const Trial& trial, const Row& row, double x, double y) {
    return {x, y,
            fmt::format("{} on {}: {} in {}", row.contender->name, trial.file,
                        row.moves ? counted(*row.moves, "move") : row.outcome(),
                        readable_time(row.total.median))};
}

Datum states_mark(const Trial& trial, const Row& row, double x) {
    const std::uint64_t states = row.stats.counters.expanded;
    return {x, static_cast<double>(states),
            fmt::format("{} on {}: {}", row.contender->name, trial.file, counted(states, "state"))};
}

/// A mark whenever the gap has halved, and one for the last.
Chart gap_chart(const Trial& trial, double epsilon) {
    Chart chart{"time", Scale::seconds, "gap between the bounds", Scale::gap, Joint::descent};
    for (const Row& row : trial.rows) {
        std::vector<Datum> marks;
        for (const policy::Bracket& bounds : row.brackets) {
            if (bounds.upper == policy::never || bounds.seconds == 0) continue;
            const double gap = bounds.upper - bounds.lower;
            if (!marks.empty() && gap > marks.back().y / 2 && &bounds != &row.brackets.back())
                continue;
            // A gap of 0 has no place on a logarithmic axis.
            marks.push_back(
                {bounds.seconds, std::max(gap, epsilon / 100),
                 fmt::format("{}: {:.2g} after {}, in {}", row.contender->name, gap,
                             counted(bounds.backups, "backup"), readable_time(bounds.seconds))});
        }
        chart.series.push_back({chart.series.size(), false, std::move(marks)});
    }
    return chart;
}

std::string with_legend(const Chart& chart, const Comparison& comparison) {
    std::string legend;
    for (std::size_t index = 0; index < comparison.contenders.size(); ++index)
        legend += fmt::format(R"(<li class="k{}">{}</li>)", index, legend_entry(comparison, index));
    return fmt::format(R"(<div class="plot">{}<ul class="legend">{}</ul></div>)", chart.svg(),
                       legend);
}

std::string time_sections(const Comparison& comparison) {
    const Chart size =
        with_marks({"nodes of road", Scale::nodes, "time", Scale::seconds, Joint::trend},
                   comparison, [](const Trial& trial, const Row& row) {
                       return time_mark(trial, row, trial.survey.nodes, row.total.median);
                   });
    Chart solved = with_marks(
        {"time for one track", Scale::seconds, "tracks solved", Scale::count, Joint::steps},
        comparison, [](const Trial& trial, const Row& row) {
            return time_mark(trial, row, row.total.median, 0);
        });
    for (Series& series : solved.series) {
        std::ranges::sort(series.data, {}, &Datum::x);
        for (int count = 0; Datum & step : series.data) step.y = ++count;
    }
    return html_section(
               "Time against track size",
               "A mark for each solved track, hollow if the strategy proves nothing, and a "
               "fitted line. Point at a mark for its run, or at a name to single it out.",
               with_legend(size, comparison)) +
           html_section("Tracks solved against time",
                        "How many tracks a strategy solves, given this long for each. Higher and "
                        "further left is better.",
                        with_legend(solved, comparison));
}

std::string quality_section(const Comparison& comparison) {
    const Chart quality = with_marks(
        {"time", Scale::seconds, "moves beyond the optimum", Scale::percent, Joint::none},
        comparison, [](const Trial& trial, const Row& row) -> std::optional<Datum> {
            const auto gap = percent_gap(trial, row);
            if (!gap) return std::nullopt;
            return time_mark(trial, row, row.total.median, *gap);
        });
    return html_section(
        "Quality against time",
        "What haste costs, on tracks whose optimum is known. Lower and further left is better.",
        with_legend(quality, comparison));
}

std::string expansion_sections(const Comparison& comparison) {
    const Chart size =
        with_marks({"nodes of road", Scale::nodes, "states expanded", Scale::nodes, Joint::trend},
                   comparison, [](const Trial& trial, const Row& row) {
                       return states_mark(trial, row, trial.survey.nodes);
                   });
    std::string html = html_section("Expansions against track size",
                                    "Unlike times, these counts are the same on every machine.",
                                    with_legend(size, comparison));
    if (comparison.contenders.size() < 2) return html;
    const std::string& first = comparison.contenders.front().name;
    const Chart rivals =
        with_marks({"states expanded by " + first, Scale::nodes, "states expanded", Scale::nodes,
                    Joint::trend},
                   comparison, [&](const Trial& trial, const Row& row) -> std::optional<Datum> {
                       const Row* yardstick = answer_of(comparison, trial, 0);
                       if (yardstick == nullptr) return std::nullopt;
                       return states_mark(trial, row, yardstick->stats.counters.expanded);
                   });
    return html +
           html_section(
               "Expansions against " + first,
               fmt::format(
                   "A mark below the line of {} is a track on which fewer states were expanded.",
                   first),
               with_legend(rivals, comparison));
}

std::string gap_section(const Comparison& comparison) {
    if (comparison.is_joined) return "";  // Rows keep only the last bounds.
    std::string gaps;
    for (const Trial* trial : showpieces(comparison)) {
        gaps += fmt::format(
            "<h3>{}</h3>{}", heading(*trial),
            with_legend(gap_chart(*trial, comparison.request.widest_gap()), comparison));
    }
    return html_section("Gap against time",
                        "How far apart the proved bounds are, from when both are known. Lower and "
                        "further left is better.",
                        gaps);
}

}  // namespace

std::string chart_sections(const Comparison& comparison) {
    if (comparison.request.is_for_policies())
        return gap_section(comparison) + time_sections(comparison);
    return time_sections(comparison) + quality_section(comparison) + expansion_sections(comparison);
}

}  // namespace racetrack::bench
