#include "solver/io/formats/geojson.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "solver/io/formats/circuit.hpp"
#include "solver/io/json.hpp"
#include "solver/io/settings.hpp"
#include "solver/track/limits.hpp"

namespace racetrack {
namespace {

constexpr double widest_road = 1000;
constexpr double radians_per_degree = std::numbers::pi / 180;

struct Path {
    Json positions;
    std::string name;
};

std::string name_in(const Json& object) {
    for (const std::string_view key : {"name", "Name"}) {
        const auto name = object.find(key);
        if (name && name->kind() == Json::Kind::string) return name->text();
    }
    return {};
}

/// Collects the lines at any depth. Points, such as a marked start, are passed over.
void collect_paths(const Json& object, std::string name, std::vector<Path>& paths) {
    if (object.kind() != Json::Kind::object) return;
    for (const auto& holder : {std::optional(object), object.find("properties")}) {
        if (!holder || holder->kind() != Json::Kind::object) continue;
        if (std::string own = name_in(*holder); !own.empty()) name = std::move(own);
    }
    const auto type = object.find("type");
    const auto coordinates = object.find("coordinates");
    if (type && coordinates) {
        const std::string kind = lower_case(type->text());
        if (kind == "linestring") paths.push_back({*coordinates, name});
        if (kind == "multilinestring" || kind == "polygon") {
            for (const Json& part : coordinates->items()) paths.push_back({part, name});
        }
    }
    if (const auto geometry = object.find("geometry")) collect_paths(*geometry, name, paths);
    for (const std::string_view key : {"features", "geometries"}) {
        const auto list = object.find(key);
        if (!list) continue;
        for (const Json& item : list->items()) collect_paths(item, name, paths);
    }
}

struct Degrees {
    double longitude = 0;
    double latitude = 0;
};

std::optional<Degrees> read_position(const Json& position, Draft& draft) {
    const std::vector<Json> numbers = position.items();
    const auto is_number = [](const Json& value) { return value.kind() == Json::Kind::number; };
    if (position.kind() != Json::Kind::array || numbers.size() < 2 || !is_number(numbers[0]) ||
        !is_number(numbers[1])) {
        draft.give_up("bad-value", "a position is [longitude, latitude], both numbers",
                      position.place());
        return std::nullopt;
    }
    const Degrees degrees{numbers[0].number(), numbers[1].number()};
    if (std::abs(degrees.longitude) <= 360 && std::abs(degrees.latitude) <= 90) return degrees;
    draft.give_up("bad-value",
                  "this is no [longitude, latitude] in degrees; export the line as WGS 84 "
                  "(EPSG:4326), with the longitude first",
                  position.place());
    return std::nullopt;
}

/// Metres from `origin`, by the curvature of the WGS 84 ellipsoid there. Over a circuit's few
/// kilometres the error is well below a thousandth.
CentrePoint project(Degrees position, Degrees origin, double width) {
    constexpr double equator_radius = 6'378'137;
    constexpr double eccentricity_squared = 6.694'379'990'14e-3;
    const double sine = std::sin(origin.latitude * radians_per_degree);
    const double flattening = 1 - eccentricity_squared * sine * sine;
    const double across = equator_radius / std::sqrt(flattening);
    const double along_meridian = across * (1 - eccentricity_squared) / flattening;
    const double east = std::remainder(position.longitude - origin.longitude, 360);
    return {east * radians_per_degree * across * std::cos(origin.latitude * radians_per_degree),
            (position.latitude - origin.latitude) * radians_per_degree * along_meridian, width / 2,
            width / 2};
}

void read_path(const Path& path, double width, std::optional<double> cell_size, Draft& draft) {
    if (path.positions.size() > limits::wall_points) {
        draft.give_up("too-large",
                      fmt::format("the line has more than the limit of {} positions; simplify it",
                                  limits::wall_points),
                      path.positions.place());
        return;
    }
    const std::vector<Json> positions = path.positions.items();
    CentreLine centre;
    std::optional<Degrees> origin;
    for (const Json& position : positions) {
        const auto degrees = read_position(position, draft);
        if (!degrees) return;
        if (!origin) origin = degrees;
        centre.push_back(project(*degrees, *origin, width));
    }
    if (!centre.empty()) {
        // A line drawn by hand seldom ends on the very point where it began.
        const double gap = std::hypot(centre.back().east, centre.back().north);
        if (gap > width) {
            draft.give_up("open-circuit",
                          fmt::format("the line ends {:.0f} m from where it began; to close the "
                                      "circuit, repeat its first position at the end",
                                      gap),
                          positions.back().place());
            return;
        }
        centre.pop_back();
    }
    draft.layout.name = tidy_name(path.name);
    build_circuit(centre, cell_size, draft);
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

void read_geojson(const Text& text, std::optional<double> width, std::optional<double> cell_size,
                  Draft& draft) {
    const double metres = width.value_or(default_road_width);
    if (std::isnan(metres) || metres <= 0 || metres > widest_road) {
        draft.give_up("bad-value",
                      fmt::format("--width takes metres above 0, up to {}", widest_road));
        return;
    }
    const auto root = Json::parse(text, draft);
    if (!root) return;
    std::vector<Path> paths;
    collect_paths(*root, "", paths);
    if (paths.empty()) {
        draft.give_up("no-circuit",
                      "the file has no LineString; give the circuit's centre line as one");
    } else if (paths.size() > 1) {
        draft.give_up("several-circuits",
                      fmt::format("the file has {} lines, and this is the second; keep only the "
                                  "circuit's centre line, in one piece",
                                  paths.size()),
                      paths[1].positions.place());
    } else {
        read_path(paths.front(), metres, cell_size, draft);
    }
}

}  // namespace racetrack
