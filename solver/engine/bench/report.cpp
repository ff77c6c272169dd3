#include "solver/engine/bench/report.hpp"

#include <fmt/ranges.h>

#include <array>
#include <boost/math/statistics/univariate_statistics.hpp>
#include <cmath>

#include "solver/engine/bench/figures.hpp"
#include "solver/engine/internal.hpp"

namespace racetrack::bench {
namespace {

constexpr std::size_t most_showpieces = 3;

constexpr std::array<std::uint32_t, 13> colours{0x1f2a44, 0x1d5fd6, 0x0aa5c2, 0x15924f, 0x8aa61a,
                                                0x8338c9, 0x9a6240, 0xd81b60, 0x7c8798, 0xee7600,
                                                0xc9a100, 0xe2483d, 0xd45fd0};

constexpr std::string_view style = R"(
h3{font-size:15px;margin:20px 0 8px}h3,summary,.fault{overflow-wrap:anywhere}
h3 span,summary span{font-weight:400;color:#596278}.fault{font-weight:600}
th,td{text-align:right;white-space:nowrap}tr>:nth-child(-n+2){text-align:left}
summary{padding:5px 0;font-weight:600}
.plot{display:flex;flex-wrap:wrap;gap:8px;align-items:flex-start}
.chart{flex:1 1 520px;min-width:0}.chart text{font-size:12px;fill:#596278}
.legend{list-style:none;margin:8px 0;padding:0;font-size:14px;cursor:default}
li svg,td svg{vertical-align:-2px;margin-right:7px}
.frame{fill:#fbfcfe;stroke:#cfdbe8}.rule{stroke:#dfe8f1}
.solid,.hollow,.trend,.steps{stroke:currentColor;stroke-linejoin:round}
.solid{fill:currentColor}.hollow{fill:#fff;stroke-width:1.4}
.trend{stroke-width:1.5;opacity:.45}.steps{fill:none;stroke-width:1.5;opacity:.8}
.plot:has(li:hover) .series{opacity:.08}
.maps{display:grid;grid-template-columns:repeat(auto-fill,minmax(175px,1fr));gap:14px}
figure span{display:block;color:#596278}
figure svg{box-sizing:border-box;padding:6px;
margin-bottom:4px;background:#f1eddf;border-radius:6px}
.shade{display:inline-block;width:22px;height:12px;margin-right:5px;border-radius:2px}
.scale{display:flex;flex-wrap:wrap;gap:2px 16px;font-size:13px}
.bar{display:inline-block;width:150px;margin-left:10px;text-align:left}
.bar i{display:inline-block;height:10px;border-radius:2px;background:currentColor}
)";

/// A row's time over that of the fastest proof on its track.
std::optional<double> relative_time(const Trial& trial, const Row& row) {
    std::optional<double> fastest;
    for (const Row& other : trial.rows) {
        if (other.is_proof() && (!fastest || other.total.median < *fastest))
            fastest = other.total.median;
    }
    if (fastest.value_or(0) <= 0 || row.total.median <= 0) return std::nullopt;
    return row.total.median / *fastest;
}

/// The bar is logarithmic, from a tenth to a thousand.
std::string ratio_bar(std::size_t index, double ratio) {
    return fmt::format(R"({:.{}f}×<span class="bar s{}"><i style="width:{:.0f}%"></i></span>)",
                       ratio, ratio < 10 ? 2 : 0, index,
                       std::clamp(25 * (std::log10(ratio) + 1), 2.0, 100.0));
}

std::string summary_section(const Comparison& comparison) {
    using boost::math::statistics::mean;
    Table rows{{"strategy", "proves", "solved", "mean gap", "total time", "most memory",
                "time against the fastest proof"}};
    const bool is_for_policies = comparison.request.is_for_policies();
    if (is_for_policies)
        std::ranges::copy(std::array{"algorithm", "proves", "solved", "backups"},
                          rows.front().begin());
    for (std::size_t index = 0; index < comparison.contenders.size(); ++index) {
        int solved = 0;
        std::uint64_t backups = 0;
        std::vector<double> gaps;
        std::vector<double> log_ratios;
        double seconds = 0;
        std::size_t bytes = 0;
        for (const Trial& trial : comparison.trials) {
            const Row* row = answer_of(comparison, trial, index);
            if (row == nullptr) continue;
            ++solved;
            backups += row->stats.counters.expanded;
            seconds += row->total.median;
            bytes = std::max(bytes, row->stats.peak_bytes);
            if (const auto gap = percent_gap(trial, *row)) gaps.push_back(*gap);
            if (const auto ratio = relative_time(trial, *row))
                log_ratios.push_back(std::log(*ratio));
        }
        rows.push_back({legend_entry(comparison, index),
                        comparison.contenders[index].strategy->is_exact ? "yes" : "no",
                        fmt::format("{} of {}", solved, comparison.trials.size()),
                        gaps.empty() ? "-" : fmt::format("{:.1f}%", mean(gaps)),
                        solved > 0 ? readable_time(seconds) : "-",
                        solved > 0 ? as_size(bytes) : "-",
                        log_ratios.empty() ? "-" : ratio_bar(index, std::exp(mean(log_ratios)))});
        if (is_for_policies && solved > 0) rows.back()[3] = grouped(std::to_string(backups));
    }
    return html_section(
        "Summary",
        "The figures of a row cover only the tracks that it solved. A proof "
        "that no line exists counts as solving. Times include set-up. The last column "
        "is a geometric mean over tracks, with a logarithmic bar.",
        html_table(rows));
}

/// Joined rows may differ in them.
std::string conditions_in_words(const Comparison& comparison) {
    std::set<std::string> limits;
    std::set<std::string> hosts;
    int repeats = comparison.request.repeats;
    for (const Trial& trial : comparison.trials) {
        for (const Row& row : trial.rows) {
            const Conditions each = comparison.conditions_of(row);
            repeats = std::max(repeats, row.repeats);
            if (!each.host.empty()) hosts.insert(as_html(each.host));
            if (!each.limits.seconds || !each.limits.memory_bytes) continue;
            limits.insert(fmt::format("{}, up to {} s and {} a run",
                                      counted(each.limits.threads, "thread"), *each.limits.seconds,
                                      as_size(*each.limits.memory_bytes)));
        }
    }
    std::string words = counted(repeats, "repeat");
    if (!limits.empty()) words += fmt::format(" · {}", fmt::join(limits, "; or "));
    if (!hosts.empty()) words += fmt::format(" · on {}", fmt::join(hosts, ", "));
    return words;
}

std::string runs_section(const Comparison& comparison) {
    std::string html;
    for (const Trial& trial : comparison.trials) {
        html += fmt::format("<details><summary>{}</summary>{}</details>\n", heading(trial),
                            html_table(as_html(readable_rows(trial))));
    }
    return html_section(
        "Every run",
        "Times are medians. After ~ comes the range of the repeats, as a share of that.", html);
}

}  // namespace

std::string legend_entry(const Comparison& comparison, std::size_t index) {
    const Contender& contender = comparison.contenders[index];
    const Strategy& strategy = *contender.strategy;
    const HeuristicKind* bound = find_heuristic(strategy.default_heuristic);
    if (bound != nullptr && contender.options.heuristic != nullptr)
        bound = contender.options.heuristic;
    const std::string tip =
        bound == nullptr ? std::string(strategy.summary)
                         : fmt::format("{}. Its bound: {}", strategy.summary, bound->summary);
    return fmt::format(R"({}<span title="{}">{}</span>)", marker_svg(index, !strategy.is_exact),
                       as_html(tip), contender.name);
}

const Row* answer_of(const Comparison& comparison, const Trial& trial, std::size_t index) {
    const auto row = std::ranges::find(trial.rows, &comparison.contenders[index], &Row::contender);
    return row != trial.rows.end() && row->has_answer() ? &*row : nullptr;
}

std::optional<double> percent_gap(const Trial& trial, const Row& row) {
    const std::optional<int> gap = trial.gap(row);
    if (!gap) return std::nullopt;
    return 100.0 * *gap / std::max(1, *trial.optimum());
}

std::string heading(const Trial& trial) {
    return fmt::format("{} <span>· {}</span>", as_html(trial.file), as_html(readable_facts(trial)));
}

std::vector<const Trial*> showpieces(const Comparison& comparison) {
    std::vector<const Trial*> chosen;
    chosen.reserve(comparison.trials.size());
    for (const Trial& trial : comparison.trials) chosen.push_back(&trial);
    std::ranges::stable_sort(chosen, std::greater(), [](const Trial* trial) {
        return std::pair(
            2 * std::ranges::count_if(trial->rows, &Row::has_answer) > std::ssize(trial->rows),
            trial->survey.nodes);
    });
    chosen.resize(std::min(chosen.size(), most_showpieces));
    return chosen;
}

std::string report_page(std::string_view title, std::string_view css, std::string_view body) {
    return html_page(title, std::string(style).append(css), body);
}

std::string as_report(const Comparison& comparison, const OnStep& on_step) {
    std::string css;
    for (std::size_t index = 0; index < comparison.contenders.size(); ++index) {
        css += fmt::format(".s{0}{{color:{1}}}.plot:has(.k{0}:hover) g.s{0}{{opacity:1}}\n", index,
                           in_hex({colours[index % colours.size()]}));
    }
    std::string body = fmt::format("<p>{} · {}</p>\n", counted(comparison.trials.size(), "track"),
                                   conditions_in_words(comparison));
    if (comparison.stop.stop_requested()) body += interrupted_html;
    for (const Trial& trial : comparison.trials) {
        for (const std::string& fault : trial.faults()) {
            body += fmt::format(R"(<p class="fault">{}</p>)", as_html(fault));
        }
    }
    body += summary_section(comparison) + chart_sections(comparison) +
            maps_section(comparison, on_step) + runs_section(comparison);
    return report_page(comparison.request.is_for_policies() ? "Algorithms for chance compared"
                                                            : "Search strategies compared",
                       css, body);
}

}  // namespace racetrack::bench
