// Real circuits as GPX: recorded tracks and planned routes.
#include <fmt/core.h>

#include "solver/io/circuit/map.hpp"
#include "solver/io/xml/formats.hpp"
#include "solver/io/xml/xml.hpp"

namespace racetrack {
namespace {

double degrees_of(const XmlDocument& gpx, pugi::xml_node point, const char* name, double most) {
    std::string_view text = trim(point.attribute(name).value());
    take_prefix(text, "+");
    const auto degrees = to_number<double>(text);
    if (degrees && std::abs(*degrees) <= most) return *degrees;
    gpx.fail(point, "bad-value",
             fmt::format(R"(a point needs {0} in degrees from -{1} to {1}, such as {0}="47.25")",
                         name, most));
}

/// `owner` is the track or route.
circuit::MapLine line_of(const XmlDocument& gpx, pugi::xml_node owner,
                         const std::vector<pugi::xml_node>& points) {
    circuit::MapLine line;
    const std::vector names = children_of(owner, "name");
    if (!names.empty()) line.name = names.front().text().get();
    for (const pugi::xml_node point : points) {
        line.positions.push_back(
            {degrees_of(gpx, point, "lon", 360), degrees_of(gpx, point, "lat", 90)});
    }
    line.place_of = [&gpx, points](std::size_t index) { return gpx.place_of(points[index]); };
    return line;
}

}  // namespace

void read_gpx(const Text& text, const LoadOptions& options, Draft& draft) {
    const XmlDocument gpx(text, "gpx");
    circuit::Map map(text, options);
    for (const pugi::xml_node track : children_of(gpx.root(), "trk")) {
        bool is_resumed = false;
        for (const pugi::xml_node segment : children_of(track, "trkseg")) {
            const std::vector points = children_of(segment, "trkpt");
            if (points.empty()) continue;
            circuit::MapLine line = line_of(gpx, track, points);
            line.is_recorded = true;
            line.is_resumed = std::exchange(is_resumed, true);
            map.add(std::move(line));
        }
    }
    for (const pugi::xml_node route : children_of(gpx.root(), "rte"))
        map.add(line_of(gpx, route, children_of(route, "rtept")));
    if (map.is_empty()) {
        text.fail("no-circuit",
                  "the file has no track or route, and waypoints make no line; export the lap as "
                  "a track");
    }
    map.build(draft);
}

}  // namespace racetrack
