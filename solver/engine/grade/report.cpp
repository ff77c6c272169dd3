// The runs as a page, with a picture of each.
#include "solver/draw/output.hpp"
#include "solver/engine/bench/figures.hpp"
#include "solver/engine/grade/grading.hpp"
#include "solver/engine/internal.hpp"

namespace racetrack::grade {
namespace {

using bench::as_html;

constexpr std::string_view page_style = R"(
body{margin:0;background:#faf8f1;color:#1f2a44;font:15px/1.5 Inter,Helvetica,Arial,sans-serif}
main{max-width:1200px;margin:auto;padding:28px 20px 60px}
h1{font-size:30px;margin:0}h2{font-size:19px;margin:0}p{margin:4px 0 12px;color:#596278}
section{background:#fff;border:1px solid #e5e0d0;border-radius:10px;padding:20px 24px;
margin-top:20px;overflow-x:auto}
table{border-collapse:collapse;width:100%;font-size:14px;font-variant-numeric:tabular-nums}
th,td{padding:4px 10px;text-align:left;vertical-align:top;border-bottom:1px solid #efece2}
th{color:#596278}h2,figcaption,td:first-child,td:last-child{overflow-wrap:anywhere}
td:first-child{min-width:11em}.finished{color:#15723f}.fault{color:#b3123f}
.runs{display:grid;grid-template-columns:repeat(auto-fill,minmax(340px,1fr));gap:18px;margin-top:18px}
figure{margin:0;font-size:13px}figure svg{display:block;width:100%;height:auto;margin-top:4px}
pre{white-space:pre-wrap;overflow-wrap:anywhere}summary{cursor:pointer}
)";

std::string html_table(const Table& rows) {
    std::string html = "<table>";
    for (const auto& row : rows) {
        html += "<tr>";
        for (const std::string& cell : row)
            html += fmt::format("<{0}>{1}</{0}>", &row == &rows[0] ? "th" : "td", as_html(cell));
        html += "</tr>\n";
    }
    return html + "</table>";
}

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
    std::string body = fmt::format("<h1>Agents graded</h1><p>{} · {}</p>\n",
                                   counted(request.agents.commands.size(), "agent"),
                                   counted(request.tracks.size(), "track"));
    if (grading.limit == Limit::stopped)
        body += R"(<p class="fault">Interrupted: runs are missing.</p>)";
    body += fmt::format(
        "<section><h2>Summary</h2><p>Tracks by result. The gap is the moves beyond the optimum, "
        "on the tracks that the agent finished.</p>{}</section>\n",
        html_table(readable_standings(grading)));
    for (auto run = grading.runs.begin(); run != grading.runs.end();) {
        const std::size_t track = run->track;
        body += fmt::format("<section><h2>{}</h2><p>{} · {}</p>{}<div class=\"runs\">\n",
                            as_html(request.tracks[track]->file), in_words(run->standard),
                            as_html(request.tracks[track]->conditions),
                            html_table(readable_runs(grading, track)));
        for (; run != grading.runs.end() && run->track == track; ++run)
            body += figure_of(*run, request);
        body += "</div></section>\n";
    }
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Racetrack: agents graded</title>
<style>{}</style></head>
<body><main>
{}</main></body></html>
)",
                       page_style, body);
}

}  // namespace racetrack::grade
