// What the reports of `bench` and `grade` share: CSV, and pages of HTML.
#pragma once

#include "solver/engine/results.hpp"

namespace racetrack {

/// A heading, then the rows.
using Table = std::vector<std::vector<std::string>>;

/// The keys of an object.
std::string csv_header(const Json& record);
/// Its values: quoted if need be, and never a formula.
std::string csv_line(const Json& record);

/// Any bytes as HTML text, fit for an attribute too.
std::string as_html(std::string_view text);
Table as_html(Table texts);

// These take HTML.
std::string html_table(const Table& rows);
std::string html_section(std::string_view title, std::string_view lead, std::string_view body);
/// A whole page, in the style that reports share and then in `css`.
std::string html_page(std::string_view title, std::string_view css, std::string_view body);

inline constexpr std::string_view interrupted_html =
    R"(<p class="fault">Interrupted: runs are missing.</p>)";

}  // namespace racetrack
