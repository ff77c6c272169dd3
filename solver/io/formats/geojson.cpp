// Real circuits as GeoJSON: lines of longitudes and latitudes.
#include <cmath>

#include "solver/io/circuit/map.hpp"
#include "solver/io/formats/formats.hpp"
#include "solver/io/json.hpp"

namespace racetrack {
namespace {

/// Longitude as x and latitude as y, in degrees.
Spot read_position(const JsonValue& position) {
    const auto degrees = position.first_pair();
    if (!degrees) position.fail("bad-value", "a position is [longitude, latitude], both numbers");
    if (std::abs(degrees->x) <= 360 && std::abs(degrees->y) <= 90) return *degrees;
    position.fail("bad-value",
                  "this is no [longitude, latitude] in degrees; export the line as WGS 84 "
                  "(EPSG:4326), with the longitude first");
}

/// The lines that lie `depth` lists deep.
void add_lines(const JsonValue& list, int depth, const std::string& name, circuit::Map& map) {
    if (depth > 0) {
        for (const JsonValue& part : list.items()) add_lines(part, depth - 1, name, map);
        return;
    }
    map.check_room(list.size());
    circuit::MapLine line{name};
    for (const JsonValue& position : list.items())
        line.positions.push_back(read_position(position));
    line.place_of = [list](std::size_t index) { return list.items()[index].place(); };
    map.add(std::move(line));
}

/// Collects the lines at any depth. Points, such as a marked start, are passed over.
void collect_lines(const JsonValue& object, std::string name, circuit::Map& map) {
    if (object.kind() != JsonValue::Kind::object) return;
    for (const auto& holder : {std::optional(object), object.find("properties")}) {
        for (const std::string_view key : {"NAME", "Name", "name"}) {
            const auto own = holder ? holder->find(key) : std::nullopt;
            if (own && own->kind() == JsonValue::Kind::string && !own->text().empty())
                name = own->text();
        }
    }
    const auto type = object.find("type");
    const auto coordinates = object.find("coordinates");
    if (type && coordinates) {
        const std::string kind = lower_case(type->text());
        if (kind == "linestring") add_lines(*coordinates, 0, name, map);
        if (kind == "multilinestring" || kind == "polygon") add_lines(*coordinates, 1, name, map);
        if (kind == "multipolygon") add_lines(*coordinates, 2, name, map);
    }
    if (const auto geometry = object.find("geometry")) collect_lines(*geometry, name, map);
    for (const std::string_view key : {"features", "geometries"}) {
        const auto list = object.find(key);
        if (!list) continue;
        for (const JsonValue& item : list->items()) collect_lines(item, name, map);
    }
}

}  // namespace

bool looks_like_geojson(const Text& text) {
    const std::string_view all = trim(text.all());
    const auto has = [&](std::string_view word) {
        return all.find(word) != std::string_view::npos;
    };
    // After a comment or a lost brace, the fault to report is broken JSON.
    if (all.find_first_of("{/[\"") != 0) return false;
    if (!has("\"coordinates\"") && !has("\"features\"") && !has("\"geometry\"")) return false;
    // An outline has its walls at the top, whereas a feature may have any property.
    return !has("\"walls\"") || !JsonValue::parse(text).find("walls");
}

void read_geojson(const Text& text, const LoadOptions& options, Draft& draft) {
    circuit::Map map(text, options);
    collect_lines(JsonValue::parse(text), "", map);
    if (map.is_empty()) {
        text.fail("no-circuit",
                  "the file has no LineString; give the circuit's centre line as one");
    }
    map.build(draft);
}

}  // namespace racetrack
