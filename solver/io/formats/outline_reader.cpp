// The native outline format: walls as polylines, in JSON.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <map>
#include <utility>

#include "solver/io/formats/formats.hpp"
#include "solver/io/json.hpp"
#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {
namespace {

using Kind = JsonValue::Kind;
using Members = std::map<std::string, JsonValue, std::less<>>;

constexpr std::string_view line_example =
    R"({"from": [6, 0.5], "to": [6, 4.5], "heading": [1, 0]})";

const JsonValue* find(const Members& members, std::string_view key) {
    const auto found = members.find(key);
    return found == members.end() ? nullptr : &found->second;
}

/// The values behind the parts of a layout.
struct Sources {
    Members options;
    std::vector<JsonValue> walls;
    std::vector<JsonValue> starts;
    std::vector<JsonValue> finish_ends;  ///< In the order of the `Line`.

    std::optional<SourcePlace> operator()(const Part& part) const {
        const auto place_in = [](const std::vector<JsonValue>& values, std::size_t index) {
            return index < values.size() ? values[index].place() : std::optional<SourcePlace>();
        };
        if (part.kind == Part::Kind::option) {
            const JsonValue* value = find(options, part.option);
            return value != nullptr ? value->place() : std::optional<SourcePlace>();
        }
        if (part.kind == Part::Kind::finish_from) return place_in(finish_ends, 0);
        if (part.kind == Part::Kind::finish_to) return place_in(finish_ends, 1);
        if (part.kind == Part::Kind::start) return place_in(starts, part.index);
        if (part.index >= walls.size()) return std::nullopt;
        const std::vector<JsonValue> points = walls[part.index].items();
        return place_in(points, part.kind == Part::Kind::wall_back ? points.size() - 1 : 0);
    }
};

void check_version(const JsonValue& root) {
    if (root.kind() != Kind::object) {
        root.fail("bad-value", R"(expected an object with "walls" and "finish")");
    }
    if (const auto version = root.find("racetrack")) {
        version->check_version("bad-value");
    } else if (!root.find("walls")) {
        root.fail("missing-key", R"(this JSON is no track: it has no "racetrack" and no "walls")");
    }
}

class Reader {
public:
    explicit Reader(Draft& draft) : draft_(draft), layout_(draft.layout) {}

    void read(const JsonValue& root) {
        check_version(root);
        const Members members = members_of(root, {"racetrack", "name", "walls", "finish", "starts",
                                                  "checkpoints", "laps", "rules"});
        const JsonValue* name = find(members, "name");
        if (name != nullptr && expect(*name, Kind::string, "a name in quotes")) {
            layout_.name = tidy_name(name->text());
        }
        // Checking walls or a finish that were read in part would only mislead.
        const int faults_before = faults_;
        if (const JsonValue* walls = require(root, members, "walls")) read_walls(*walls);
        if (const JsonValue* finish = find(members, "finish")) {
            layout_.finish_line = read_line(*finish, sources_.finish_ends);
        }
        if (faults_ > faults_before) draft_.readable = false;
        if (const JsonValue* starts = find(members, "starts")) read_starts(*starts);
        if (const JsonValue* checkpoints = find(members, "checkpoints"))
            read_checkpoints(*checkpoints);
        if (const JsonValue* laps = find(members, "laps")) read_option(*laps);
        if (const JsonValue* rules = find(members, "rules")) read_rules(*rules);
        draft_.place_of_part = std::move(sources_);
    }

private:
    /// The result is for a reader to return.
    std::nullopt_t report(const char* code, std::string message, const JsonValue& value,
                          SourcePlace (JsonValue::*place)() const = &JsonValue::place) {
        ++faults_;
        if (!draft_.is_flooded_with(code))
            draft_.report_error(code, std::move(message), (value.*place)());
        return std::nullopt;
    }

    bool expect(const JsonValue& value, Kind kind, std::string_view what) {
        if (value.kind() != kind) report("bad-value", fmt::format("expected {}", what), value);
        return value.kind() == kind;
    }

    std::vector<JsonValue> list(const JsonValue& value, std::string_view what) {
        return expect(value, Kind::array, what) ? value.items() : std::vector<JsonValue>{};
    }

    /// A null counts as left out.
    Members members_of(const JsonValue& object, std::initializer_list<std::string_view> keys) {
        Members members;
        for (const JsonValue& member : object.items()) {
            const std::string key = member.key();
            if (std::ranges::find(keys, key) == keys.end()) {
                const bool is_option = object.key().empty() && rule_options().find(key) != nullptr;
                report("unknown-key",
                       is_option ? R"(this option belongs in "rules")"
                                 : fmt::format("unknown key {}; the keys here are {}",
                                               in_quotes(key), fmt::join(keys, ", ")),
                       member, &JsonValue::place_of_key);
            } else if (member.kind() != Kind::null) {
                add_once(members, key, member);
            }
        }
        return members;
    }

    bool add_once(Members& members, const std::string& key, const JsonValue& member) {
        if (members.emplace(key, member).second) return true;
        report("duplicate-key", key + " is given twice; keep one", member,
               &JsonValue::place_of_key);
        return false;
    }

    const JsonValue* require(const JsonValue& object, const Members& members,
                             std::string_view key) {
        const JsonValue* value = find(members, key);
        if (value == nullptr) report("missing-key", fmt::format("add \"{}\"", key), object);
        return value;
    }

    std::optional<Spot> read_pair(const JsonValue& value) {
        const auto pair = value.size() == 2 ? value.first_pair() : std::nullopt;
        if (!pair) report("bad-value", "expected two numbers, as in [6, 0.5]", value);
        return pair;
    }

    std::optional<Point> read_point(const JsonValue& value) {
        const auto pair = read_pair(value);
        if (!pair) return std::nullopt;
        const auto [x, y] = *pair;
        if (std::max(std::abs(x), std::abs(y)) <= limits::coordinate) return round_to_point(x, y);
        return report(
            "too-large",
            fmt::format("coordinates count squares, from -{0} to {0}", limits::coordinate), value);
    }

    void read_walls(const JsonValue& walls) {
        Outline& outline = layout_.shape.emplace<Outline>();
        if (std::max(walls.size(), walls.size(2)) > limits::wall_points) {
            report("too-large",
                   fmt::format("the walls have more than the limit of {} points; simplify them",
                               limits::wall_points),
                   walls);
            return;
        }
        sources_.walls = list(walls, "a list of walls, each a list of points");
        for (const JsonValue& wall : sources_.walls) {
            const std::vector<JsonValue> points = wall.items();
            if (wall.kind() != Kind::array || points.empty() || points[0].kind() == Kind::number) {
                report("bad-value", "a wall is a list of points, as in [[0, 0], [9, 0]]", wall);
                continue;
            }
            Polyline& stroke = outline.walls.emplace_back();
            stroke.reserve(points.size());
            for (const JsonValue& point : points)
                stroke.push_back(read_point(point).value_or(Point{}));
        }
    }

    /// `ends` gets the values behind the line's two ends.
    std::optional<Line> read_line(const JsonValue& value, std::vector<JsonValue>& ends) {
        if (!expect(value, Kind::object, fmt::format("a line, as in {}", line_example))) return {};
        const Members members = members_of(value, {"from", "to", "heading"});
        const JsonValue* from_value = require(value, members, "from");
        const JsonValue* to_value = require(value, members, "to");
        const JsonValue* heading_value = require(value, members, "heading");
        const auto from = from_value != nullptr ? read_point(*from_value) : std::nullopt;
        const auto to = to_value != nullptr ? read_point(*to_value) : std::nullopt;
        const auto heading = heading_value != nullptr ? read_pair(*heading_value) : std::nullopt;
        if (!from || !to || !heading) return std::nullopt;
        if (*from == *to) {
            return report("bad-line", "the line's ends are the same point; move them apart", value);
        }
        // Only its side matters, so a heading is not rounded and may have any length.
        const Point along = *to - *from;
        const double angle = std::atan2(heading->y, heading->x) -
                             std::atan2(to_squares(along.y), to_squares(along.x));
        if (*heading == Spot{} || std::abs(std::sin(angle)) < 1e-9) {
            return report("bad-line",
                          "the heading must point across the line, the way that cars drive",
                          *heading_value);
        }
        const bool is_in_order = std::sin(angle) > 0;
        ends = {is_in_order ? *from_value : *to_value, is_in_order ? *to_value : *from_value};
        return is_in_order ? Line{{*from, *to}} : Line{{*to, *from}};
    }

    void read_starts(const JsonValue& starts) {
        for (const JsonValue& start : list(starts, "a list of nodes, as in [[6, 1], [6, 2]]")) {
            const auto point = read_point(start);
            if (!point) continue;
            const Vec node = floor_node(*point);
            if (to_point(node) != *point) {
                report("bad-value", "a car starts on a node; use whole numbers", start);
                continue;
            }
            layout_.starts.push_back(node);
            sources_.starts.push_back(start);
        }
    }

    void read_checkpoints(const JsonValue& checkpoints) {
        std::vector<JsonValue> ends;
        for (const JsonValue& value :
             list(checkpoints, R"(a list of lines; the option of this name goes in "rules")")) {
            if (const auto line = read_line(value, ends)) layout_.checkpoint_lines.push_back(*line);
        }
    }

    void read_rules(const JsonValue& rules) {
        if (!expect(rules, Kind::object, R"(options, as in {"finish": "clean"})")) return;
        for (const JsonValue& member : rules.items()) read_option(member);
    }

    void read_option(const JsonValue& member) {
        const std::string key = tidy_key(member.key());
        const Option* option = rule_options().find(key);
        if (option == nullptr) {
            report("unknown-key",
                   fmt::format("unknown option {}; the options are {}", in_quotes(member.key()),
                               rule_options().names()),
                   member, &JsonValue::place_of_key);
            return;
        }
        if (member.kind() == Kind::null || !add_once(sources_.options, key, member)) return;
        std::string value = member.text();
        if (member.kind() == Kind::number) value = fmt::format("{}", member.number());
        if (auto fault = set_rule(layout_.rules, *option, value)) {
            report("bad-value", std::move(*fault), member);
        }
    }

    Draft& draft_;
    Layout& layout_;
    Sources sources_;
    int faults_ = 0;
};

}  // namespace

bool looks_like_outline(const Text& text) {
    const std::string_view start = trim(text.all().substr(0, 4096));
    if (start.empty()) return trim(text.all()).starts_with('{');
    // A comment or a lost brace should be reported as broken JSON, not as a strange grid.
    const auto has = [&](std::string_view part) { return start.find(part) < start.size(); };
    const bool is_damaged =
        start.find_first_of("/[\"") == 0 && (has("\"walls\"") || (has("{") && has("\":")));
    return start.starts_with('{') || is_damaged;
}

void read_outline(const Text& text, Draft& draft) {
    Reader(draft).read(JsonValue::parse(text));
}

}  // namespace racetrack
