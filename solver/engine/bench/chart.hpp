// Charts as inline SVG, styled by the report's page.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace racetrack::bench {

/// Any bytes as HTML text, fit for an attribute too.
std::string as_html(std::string_view text);

struct Datum {
    double x = 0;
    double y = 0;
    std::string tip;  ///< Shown under the pointer.
};

struct Series {
    std::size_t index = 0;  ///< Gives it its class and its marker.
    bool is_hollow = false;
    std::vector<Datum> data;
};

enum class Scale { nodes, seconds, count, percent };
enum class Joint { none, trend, steps };

struct Chart {
    std::string x_title;
    Scale x_scale;
    std::string y_title;
    Scale y_scale;
    Joint joint;
    std::vector<Series> series;

    std::string svg() const;
};

/// A series' marker alone, for a legend.
std::string marker_svg(std::size_t index, bool is_hollow);

}  // namespace racetrack::bench
