// The runs as a page, with a picture of each.
#include "solver/draw/output.hpp"
#include "solver/engine/grade/grading.hpp"
#include "solver/engine/internal.hpp"

namespace racetrack::grade {
namespace {

constexpr std::string_view page_style = R"(
main{max-width:1200px}th,td{text-align:left;vertical-align:top}
h2,figcaption,td:first-child,td:last-child{overflow-wrap:anywhere}
td:first-child{min-width:11em}.finished{color:#15723f}
.runs{display:grid;grid-template-columns:repeat(auto-fill,minmax(340px,1fr));gap:18px;margin-top:18px}
figure svg{margin-top:4px}pre{white-space:pre-wrap;overflow-wrap:anywhere}
)";

std::string figure_of(const Run& run, const Request& request) {
    std::string log;
    for (const std::string_view line : split(trim(run.log), '\n')) log += as_html(line) + '\n';
    return fmt::format(
        "<figure><figcaption><b>{}</b> · <b class=\"{}\">{}</b>{}</figcaption>{}{}</figure>\n",
        as_html(request.agents.commands[run.agent]),
        run.status == "finished" ? "finished" : "fault", run.status,
        run.races.size() > 1 ? " · one of " + counted(run.races.size(), "race") : "",
        draw::to_svg(scene_of(*run.shown, {})),
        run.log.empty() ? ""
                        : "<details><summary>End of its standard error</summary><pre>" + log +
                              "</pre></details>");
}

}  // namespace

std::string as_report(const Grading& grading) {
    const Request& request = grading.request;
    std::string body =
        fmt::format("<p>{} · {}</p>\n", counted(request.agents.commands.size(), "agent"),
                    counted(request.tracks.size(), "track"));
    if (grading.limit == Limit::stopped) body += interrupted_html;
    body += html_section("Summary",
                         "Tracks by result. The gap is the moves beyond the optimum, "
                         "on the tracks that the agent finished.",
                         html_table(as_html(readable_standings(grading))));
    for (auto run = grading.runs.begin(); run != grading.runs.end();) {
        const std::size_t track = run->track;
        body += fmt::format("<section><h2>{}</h2><p>{} · {}</p>{}<div class=\"runs\">\n",
                            as_html(request.tracks[track]->file), in_words(run->standard),
                            as_html(request.tracks[track]->conditions),
                            html_table(as_html(readable_runs(grading, track))));
        for (; run != grading.runs.end() && run->track == track; ++run)
            body += figure_of(*run, request);
        body += "</div></section>\n";
    }
    return html_page("Agents graded", page_style, body);
}

}  // namespace racetrack::grade
