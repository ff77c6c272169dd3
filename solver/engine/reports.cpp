#include "solver/engine/reports.hpp"

#include "solver/engine/internal.hpp"

namespace racetrack {
namespace {

std::string csv_field(const Json& cell) {
    if (cell.is_number_float()) return fmt::format("{}", cell.get<double>());
    if (!cell.is_string()) return cell.is_null() ? "" : cell.dump();
    std::string safe = printable(cell.get<std::string>());
    // A spreadsheet would take these for the start of a formula.
    if (const std::size_t first = safe.find_first_not_of(' ');
        first != std::string::npos && safe.find_first_of("=+-@") == first) {
        safe = "'" + safe;
    }
    if (safe.find_first_of(",;\"") == std::string::npos) return safe;
    std::string quoted = "\"";
    for (const char next : safe) quoted.append(next == '"' ? 2 : 1, next);
    return quoted + '"';
}

}  // namespace

std::string csv_header(const Json& record) {
    std::string line;
    for (const auto& column : record.items()) line += column.key() + ',';
    line.back() = '\n';
    return line;
}

std::string csv_line(const Json& record) {
    std::string line;
    for (const Json& cell : record) line += csv_field(cell) + ',';
    line.back() = '\n';
    return line;
}

std::string as_html(std::string_view text) {
    std::string html;
    for (const char next : printable(text)) {
        const bool is_markup = std::string_view("&<>\"'").find(next) != std::string_view::npos;
        html += is_markup ? fmt::format("&#{};", static_cast<int>(next)) : std::string(1, next);
    }
    return html;
}

Table as_html(Table texts) {
    for (auto& row : texts) {
        for (std::string& cell : row) cell = as_html(cell);
    }
    return texts;
}

std::string html_table(const Table& rows) {
    std::string html = "<table>";
    for (const auto& row : rows) {
        html += "<tr>";
        for (const std::string& cell : row)
            html += fmt::format("<{0}>{1}</{0}>", &row == &rows.front() ? "th" : "td", cell);
        html += "</tr>\n";
    }
    return html + "</table>";
}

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

}  // namespace racetrack
