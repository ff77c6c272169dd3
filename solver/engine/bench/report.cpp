#include <fmt/ranges.h>

#include <array>
#include <boost/math/statistics/univariate_statistics.hpp>
#include <cmath>

#include "solver/engine/bench/figures.hpp"
#include "solver/engine/internal.hpp"

namespace racetrack::bench {
namespace {

constexpr std::size_t most_mapped_tracks = 3;

constexpr std::array colours{0x1f2a44, 0x1d5fd6, 0x0aa5c2, 0x15924f, 0x8aa61a, 0x8338c9, 0x9a6240,
                             0xd81b60, 0x7c8798, 0xee7600, 0xc9a100, 0xe2483d, 0xd45fd0};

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

/// Each still covers the last map for one of 50 beats. The beats that are left over show the
/// result.
constexpr int stills_a_film = 40;
constexpr std::string_view film_style = R"(
.maps{grid-template-columns:repeat(auto-fit,minmax(280px,1fr))}
figure{display:grid;font-size:15px;max-width:560px}figure>div{grid-area:1/1;background:#fff}
.still{opacity:0;animation:show 12.5s step-end infinite}
@keyframes show{0%{opacity:1}2%,100%{opacity:0}}
main:has(:checked) .still{animation-play-state:paused}
@media print{.still{animation:none}}
)";

/// The cells are HTML, and the first row is the heading.
std::string table(const std::vector<std::vector<std::string>>& rows) {
    std::string html = "<table>";
    for (const auto& row : rows) {
        html += "<tr>";
        for (const std::string& cell : row) {
            html += fmt::format("<{0}>{1}</{0}>", &row == &rows.front() ? "th" : "td", cell);
        }
        html += "</tr>\n";
    }
    return html + "</table>";
}

std::string key(const Comparison& comparison, std::size_t index) {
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

/// Null if the contender has none on this track.
const Row* answer_of(const Comparison& comparison, const Trial& trial, std::size_t index) {
    const auto row = std::ranges::find(trial.rows, &comparison.contenders[index], &Row::contender);
    return row != trial.rows.end() && row->has_answer() ? &*row : nullptr;
}

/// Calls `visit(trial, row)` for each track that a contender has answered.
template <class Visit>
void for_each_answer(const Comparison& comparison, std::size_t index, Visit visit) {
    for (const Trial& trial : comparison.trials) {
        if (const Row* row = answer_of(comparison, trial, index)) visit(trial, *row);
    }
}

std::optional<double> percent_gap(const Trial& trial, const Row& row) {
    const std::optional<int> gap = trial.gap(row);
    if (!gap) return std::nullopt;
    return 100.0 * *gap / std::max(1, *trial.optimum());
}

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

std::string standings(const Comparison& comparison) {
    using boost::math::statistics::mean;
    std::vector<std::vector<std::string>> rows{{"strategy", "proves", "solved", "mean gap",
                                                "total time", "most memory",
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
        for_each_answer(comparison, index, [&](const Trial& trial, const Row& row) {
            ++solved;
            backups += row.stats.counters.expanded;
            seconds += row.total.median;
            bytes = std::max(bytes, row.stats.peak_bytes);
            if (const auto gap = percent_gap(trial, row)) gaps.push_back(*gap);
            if (const auto ratio = relative_time(trial, row))
                log_ratios.push_back(std::log(*ratio));
        });
        rows.push_back(
            {key(comparison, index), comparison.contenders[index].strategy->is_exact ? "yes" : "no",
             fmt::format("{} of {}", solved, comparison.trials.size()),
             gaps.empty() ? "-" : fmt::format("{:.1f}%", mean(gaps)),
             solved > 0 ? readable_time(seconds) : "-", solved > 0 ? as_size(bytes) : "-",
             log_ratios.empty() ? "-" : ratio_bar(index, std::exp(mean(log_ratios)))});
        if (is_for_policies && solved > 0) rows.back()[3] = grouped(std::to_string(backups));
    }
    return html_section(
        "Summary",
        "The figures of a row cover only the tracks that it solved. A proof "
        "that no line exists counts as solving. Times include set-up. The last column "
        "is a geometric mean over tracks, with a logarithmic bar.",
        table(rows));
}

std::string heading(const Trial& trial) {
    return fmt::format("{} <span>· {}</span>", as_html(trial.file), as_html(readable_facts(trial)));
}

/// The largest tracks that most contenders solved.
std::vector<const Trial*> showpieces(const Comparison& comparison) {
    std::vector<const Trial*> chosen;
    chosen.reserve(comparison.trials.size());
    for (const Trial& trial : comparison.trials) chosen.push_back(&trial);
    std::ranges::stable_sort(chosen, std::greater(), [](const Trial* trial) {
        return std::pair(
            2 * std::ranges::count_if(trial->rows, &Row::has_answer) > std::ssize(trial->rows),
            trial->survey.nodes);
    });
    chosen.resize(std::min(chosen.size(), most_mapped_tracks));
    return chosen;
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
        legend += fmt::format(R"(<li class="k{}">{}</li>)", index, key(comparison, index));
    return fmt::format(R"(<div class="plot">{}<ul class="legend">{}</ul></div>)", chart.svg(),
                       legend);
}

std::string expansions(const Comparison& comparison) {
    if (comparison.request.is_for_policies()) return "";
    const std::string& first = comparison.contenders.front().name;
    Chart size{"nodes of road", Scale::nodes, "states expanded", Scale::nodes, Joint::trend};
    Chart rivals{"states expanded by " + first, Scale::nodes, "states expanded", Scale::nodes,
                 Joint::trend};
    for (std::size_t index = 0; index < comparison.contenders.size(); ++index) {
        for (Chart* chart : {&size, &rivals})
            chart->series.push_back({index, !comparison.contenders[index].strategy->is_exact});
        for_each_answer(comparison, index, [&](const Trial& trial, const Row& row) {
            const std::uint64_t states = row.stats.counters.expanded;
            const auto mark = [&](Chart& chart, double x) {
                chart.series.back().data.push_back(
                    {x, static_cast<double>(states),
                     fmt::format("{} on {}: {}", row.contender->name, trial.file,
                                 counted(states, "state"))});
            };
            mark(size, trial.survey.nodes);
            if (const Row* yardstick = answer_of(comparison, trial, 0))
                mark(rivals, yardstick->stats.counters.expanded);
        });
    }
    std::string html = html_section("Expansions against track size",
                                    "Unlike times, these counts are the same on every machine.",
                                    with_legend(size, comparison));
    if (comparison.contenders.size() < 2) return html;
    return html +
           html_section(
               "Expansions against " + first,
               fmt::format(
                   "A mark below the line of {} is a track on which fewer states were expanded.",
                   first),
               with_legend(rivals, comparison));
}

std::string charts(const Comparison& comparison) {
    Chart size{"nodes of road", Scale::nodes, "time", Scale::seconds, Joint::trend};
    Chart solved{"time for one track", Scale::seconds, "tracks solved", Scale::count, Joint::steps};
    Chart quality{"time", Scale::seconds, "moves beyond the optimum", Scale::percent, Joint::none};
    for (std::size_t index = 0; index < comparison.contenders.size(); ++index) {
        for (Chart* chart : {&size, &solved, &quality}) {
            chart->series.push_back({index, !comparison.contenders[index].strategy->is_exact});
        }
        std::vector<Datum>& steps = solved.series.back().data;
        for_each_answer(comparison, index, [&](const Trial& trial, const Row& row) {
            const double seconds = row.total.median;
            const std::string tip = fmt::format(
                "{} on {}: {} in {}", row.contender->name, trial.file,
                row.moves ? counted(*row.moves, "move") : row.outcome(), readable_time(seconds));
            size.series.back().data.push_back(
                {static_cast<double>(trial.survey.nodes), seconds, tip});
            steps.push_back({seconds, 0, tip});
            if (const auto gap = percent_gap(trial, row)) {
                quality.series.back().data.push_back({seconds, *gap, tip});
            }
        });
        std::ranges::sort(steps, {}, &Datum::x);
        for (std::size_t i = 0; i < steps.size(); ++i) steps[i].y = i + 1.0;
    }
    const auto plot = [&](const Chart& chart) { return with_legend(chart, comparison); };
    std::string times =
        html_section("Time against track size",
                     "A mark for each solved track, hollow if the strategy proves nothing, and a "
                     "fitted line. Point at "
                     "a mark for its run, or at a name to single it out.",
                     plot(size)) +
        html_section("Tracks solved against time",
                     "How many tracks a strategy solves, given this long for each. Higher and "
                     "further left is better.",
                     plot(solved));
    if (comparison.request.is_for_policies()) {
        if (comparison.is_joined) return times;  // Rows keep only the last bounds.
        std::string gaps;
        for (const Trial* trial : showpieces(comparison)) {
            gaps += fmt::format("<h3>{}</h3>{}", heading(*trial),
                                plot(gap_chart(*trial, comparison.request.widest_gap())));
        }
        return html_section(
                   "Gap against time",
                   "How far apart the proved bounds are, from when both are known. Lower and "
                   "further left is better.",
                   gaps) +
               times;
    }
    return times +
           html_section(
               "Quality against time",
               "What haste costs, on tracks whose optimum is known. Lower and further left is "
               "better.",
               plot(quality));
}

std::string shade_scale() {
    std::string scale;
    for (const Shade& shade : shades) {
        scale +=
            fmt::format(R"(<span><i class="shade" style="background:#{:06x}"></i>over {}</span>)",
                        shade.rgb, shade.above);
    }
    return fmt::format(R"(<div class="scale">{}</div>)", scale);
}

/// A map for each row, under its stills. Empty if there is none.
std::string figures_of(const Comparison& comparison, const Trial& trial, const Moments& moments,
                       const OnStep& on_step) {
    std::string html;
    for (const Row& row : trial.rows) {
        if (row.repeats == 0) continue;
        on_step(fmt::format("mapping {} on {}", row.contender->name, printable(trial.file)));
        const std::vector<std::string> svgs = maps_of(comparison, trial, row, moments);
        if (svgs.empty()) continue;
        const auto captioned = [&](const std::string& svg, const std::string& result,
                                   std::uint64_t states) {
            return fmt::format("{}<b>{}</b><span>{}, {}</span>", svg, row.contender->name, result,
                               counted(states, "state"));
        };
        html += "<figure><div>" +
                captioned(svgs.back(), row.moves ? counted(*row.moves, "move") : row.outcome(),
                          row.stats.counters.expanded) +
                "</div>";
        for (std::size_t beat = 0; beat + 1 < svgs.size(); ++beat) {
            html += fmt::format(
                R"(<div class="still" style="animation-delay:{}s" aria-hidden="true">{}</div>)",
                beat * 0.25, captioned(svgs[beat], "searching", moments[beat]));
        }
        html += "</figure>\n";
    }
    return html.empty()
               ? ""
               : fmt::format(R"(<h3>{}</h3><div class="maps">{}</div>)", heading(trial), html);
}

std::string maps(const Comparison& comparison, const OnStep& on_step) {
    if (comparison.request.is_for_policies() || comparison.is_joined) return "";
    std::string html;
    for (const Trial* trial : showpieces(comparison))
        html += figures_of(comparison, *trial, {}, on_step);
    if (html.empty()) return "";
    return html_section(
        "Where each strategy searched",
        "States expanded for each node, and the line found. From separate, untimed runs.",
        shade_scale() + html);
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

std::string all_runs(const Comparison& comparison) {
    std::string html;
    for (const Trial& trial : comparison.trials) {
        html += fmt::format("<details><summary>{}</summary>{}</details>\n", heading(trial),
                            table(readable_rows(trial)));
    }
    return html_section(
        "Every run",
        "Times are medians. After ~ comes the range of the repeats, as a share of that.", html);
}

}  // namespace

std::string as_report(const Comparison& comparison, const OnStep& on_step) {
    std::string css(style);
    for (std::size_t index = 0; index < comparison.contenders.size(); ++index) {
        css += fmt::format(".s{0}{{color:#{1:06x}}}.plot:has(.k{0}:hover) g.s{0}{{opacity:1}}\n",
                           index, colours[index % colours.size()]);
    }
    std::string body = fmt::format("<p>{} · {}</p>\n", counted(comparison.trials.size(), "track"),
                                   conditions_in_words(comparison));
    if (comparison.stop.stop_requested())
        body += R"(<p class="fault">Interrupted: runs are missing.</p>)";
    for (const Trial& trial : comparison.trials) {
        for (const std::string& fault : trial.faults()) {
            body += fmt::format(R"(<p class="fault">{}</p>)", as_html(fault));
        }
    }
    body += standings(comparison) + charts(comparison) + expansions(comparison) +
            maps(comparison, on_step) + all_runs(comparison);
    return html_page(comparison.request.is_for_policies() ? "Algorithms for chance compared"
                                                          : "Search strategies compared",
                     css, body);
}

std::string as_animation(const Comparison& comparison, const OnStep& on_step) {
    const Trial& trial = *showpieces(comparison).front();
    std::uint64_t most = 0;
    for (const Row& row : trial.rows) most = std::max(most, row.stats.counters.expanded);
    // Slow at first, or a search that is a thousand times smaller would be over at once.
    Moments moments(stills_a_film);
    for (int beat = 0; beat < stills_a_film; ++beat)
        moments[beat] = std::llround(most * std::pow(1.0 * beat / stills_a_film, 3));
    return html_page(
        "Watch them search", std::string(style).append(film_style),
        html_section(
            "States expanded for each node",
            "All expand states at the same pace, which rises. Each shows its line when it is done. "
            R"(<label><input type="checkbox"> Pause</label>)",
            shade_scale() + figures_of(comparison, trial, moments, on_step)));
}

}  // namespace racetrack::bench
