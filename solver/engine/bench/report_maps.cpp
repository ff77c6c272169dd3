// Where each strategy searched: as a section of the report, and as a film.
#include <cmath>

#include "solver/engine/bench/figures.hpp"
#include "solver/engine/bench/report.hpp"
#include "solver/engine/internal.hpp"

namespace racetrack::bench {
namespace {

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

std::string shade_scale() {
    std::string scale;
    for (const Shade& shade : shades) {
        scale += fmt::format(R"(<span><i class="shade" style="background:{}"></i>over {}</span>)",
                             in_hex({shade.rgb}), shade.above);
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

}  // namespace

std::string maps_section(const Comparison& comparison, const OnStep& on_step) {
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

std::string as_animation(const Comparison& comparison, const OnStep& on_step) {
    const Trial& trial = *showpieces(comparison).front();
    std::uint64_t most = 0;
    for (const Row& row : trial.rows) most = std::max(most, row.stats.counters.expanded);
    // Slow at first, or a search that is a thousand times smaller would be over at once.
    Moments moments(stills_a_film);
    for (int beat = 0; beat < stills_a_film; ++beat)
        moments[beat] = std::llround(most * std::pow(1.0 * beat / stills_a_film, 3));
    return report_page(
        "Watch them search", film_style,
        html_section(
            "States expanded for each node",
            "All expand states at the same pace, which rises. Each shows its line when it is done. "
            R"(<label><input type="checkbox"> Pause</label>)",
            shade_scale() + figures_of(comparison, trial, moments, on_step)));
}

}  // namespace racetrack::bench
