// A real circuit as GeoJSON: one closed line of longitudes and latitudes.
#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "solver/io/formats/circuit.hpp"
#include "solver/io/json.hpp"
#include "solver/track/limits.hpp"

namespace racetrack {
namespace {

constexpr double default_road_width = 12;
constexpr double widest_road = 1000;
constexpr double radians_per_degree = std::numbers::pi / 180;

struct LineString {
    JsonValue positions;
    std::string name;
};

/// Collects the lines at any depth. Points, such as a marked start, are passed over.
void collect_paths(const JsonValue& object, std::string name, std::vector<LineString>& paths) {
    if (object.kind() != JsonValue::Kind::object) return;
    for (const auto& holder : {std::optional(object), object.find("properties")}) {
        for (const std::string_view key : {"Name", "name"}) {
            const auto own = holder ? holder->find(key) : std::nullopt;
            if (own && own->kind() == JsonValue::Kind::string && !own->text().empty())
                name = own->text();
        }
    }
    const auto type = object.find("type");
    const auto coordinates = object.find("coordinates");
    if (type && coordinates) {
        const std::string kind = lower_case(type->text());
        if (kind == "linestring") paths.push_back({*coordinates, name});
        if (kind == "multilinestring" || kind == "polygon") {
            for (const JsonValue& part : coordinates->items()) paths.push_back({part, name});
        }
    }
    if (const auto geometry = object.find("geometry")) collect_paths(*geometry, name, paths);
    for (const std::string_view key : {"features", "geometries"}) {
        const auto list = object.find(key);
        if (!list) continue;
        for (const JsonValue& item : list->items()) collect_paths(item, name, paths);
    }
}

/// Longitude as x and latitude as y, in degrees.
Spot read_position(const JsonValue& position) {
    const auto degrees = position.first_pair();
    if (!degrees) position.fail("bad-value", "a position is [longitude, latitude], both numbers");
    if (std::abs(degrees->x) <= 360 && std::abs(degrees->y) <= 90) return *degrees;
    position.fail("bad-value",
                  "this is no [longitude, latitude] in degrees; export the line as WGS 84 "
                  "(EPSG:4326), with the longitude first");
}

/// Metres from `origin`, by the curvature of the WGS 84 ellipsoid there. Over a circuit's few
/// kilometres the error is well below a thousandth.
circuit::CentrePoint project(Spot position, Spot origin, double width) {
    constexpr double equator_radius = 6'378'137;
    constexpr double eccentricity_squared = 6.694'379'990'14e-3;
    const double sine = std::sin(origin.y * radians_per_degree);
    const double flattening = 1 - eccentricity_squared * sine * sine;
    const double across = equator_radius / std::sqrt(flattening);
    const double along_meridian = across * (1 - eccentricity_squared) / flattening;
    const double east = std::remainder(position.x - origin.x, 360);
    return {east * radians_per_degree * across * std::cos(origin.y * radians_per_degree),
            (position.y - origin.y) * radians_per_degree * along_meridian, width / 2, width / 2};
}

circuit::CentreLine read_centre_line(const JsonValue& line, double width) {
    if (line.size() > limits::wall_points) {
        line.fail("too-large",
                  fmt::format("the line has more than the limit of {} positions; simplify it",
                              limits::wall_points));
    }
    const std::vector<JsonValue> positions = line.items();
    if (positions.empty()) return {};
    const Spot origin = read_position(positions.front());
    circuit::CentreLine centre;
    centre.reserve(positions.size());
    for (const JsonValue& position : positions) {
        centre.push_back(project(read_position(position), origin, width));
    }
    // A line drawn by hand seldom ends on the very point where it began.
    if (const double gap = std::hypot(centre.back().east, centre.back().north); gap > width) {
        positions.back().fail("open-circuit",
                              fmt::format("the line ends {:.0f} m from where it began; to close "
                                          "the circuit, repeat its first position at the end",
                                          gap));
    }
    centre.pop_back();
    return centre;
}

}  // namespace

bool looks_like_geojson(const Text& text) {
    const std::string_view all = trim(text.all());
    const auto has = [&](std::string_view word) {
        return all.find(word) != std::string_view::npos;
    };
    // After a comment or a lost brace, the fault to report is broken JSON.
    return all.find_first_of("{/[\"") == 0 && !has("\"walls\"") &&
           (has("\"coordinates\"") || has("\"features\"") || has("\"geometry\""));
}

void read_geojson(const Text& text, const LoadOptions& options, Draft& draft) {
    const double metres = options.width.value_or(default_road_width);
    if (std::isnan(metres) || metres <= 0 || metres > widest_road) {
        text.fail("bad-value",
                  fmt::format("the road's width must be above 0 and up to {} metres", widest_road),
                  {}, {{"width"}});
    }
    std::vector<LineString> paths;
    collect_paths(JsonValue::parse(text), "", paths);
    if (paths.empty()) {
        text.fail("no-circuit",
                  "the file has no LineString; give the circuit's centre line as one");
    }
    if (paths.size() > 1) {
        paths[1].positions.fail("several-circuits",
                                fmt::format("the file has {} lines, and this is the second; keep "
                                            "only the circuit's centre line, in one piece",
                                            paths.size()));
    }
    draft.layout.name = tidy_name(paths.front().name);
    circuit::build(read_centre_line(paths.front().positions, metres), options.cell_size, draft);
}

}  // namespace racetrack
