// What the pages of `bench` and `grade` share.
#include "solver/engine/bench/figures.hpp"
#include "solver/engine/internal.hpp"

namespace racetrack::bench {

std::string html_section(std::string_view title, std::string_view lead, std::string_view body) {
    return fmt::format("<section><h2>{}</h2><p>{}</p>\n{}</section>\n", title, lead, body);
}

std::string html_page(std::string_view title, std::string_view css, std::string_view body) {
    constexpr std::string_view shared = R"(
body{margin:0;background:#faf8f1;color:#1f2a44;font:15px/1.5 Inter,Helvetica,Arial,sans-serif}
main{max-width:1040px;margin:auto;padding:28px 20px 60px}
h1{font-size:30px;margin:0}h2{font-size:19px;margin:0}p{margin:4px 0 12px;color:#596278}
section{background:#fff;border:1px solid #e5e0d0;border-radius:10px;padding:20px 24px;
margin-top:20px;overflow-x:auto}
table{border-collapse:collapse;width:100%;font-size:14px;font-variant-numeric:tabular-nums}
th,td{padding:4px 10px;border-bottom:1px solid #efece2}th{color:#596278}
.fault{color:#b3123f}summary{cursor:pointer}
figure{margin:0;font-size:13px}figure svg{display:block;width:100%;height:auto})";
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Racetrack: {}</title>
<style>{}{}</style></head>
<body><main>
<h1>{}</h1>{}</main></body></html>
)",
                       lower_case(title), shared, css, title, body);
}

}  // namespace racetrack::bench
