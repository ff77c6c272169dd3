#include <fmt/format.h>
#include <fmt/ranges.h>

#include "solver/io/formats/formats.hpp"
#include "solver/io/json.hpp"

namespace racetrack {
namespace {

std::string write_point(Point point) {
    return fmt::format("[{}, {}]", to_squares(point.x), to_squares(point.y));
}

/// A list for a line of the given depth, broken into lines that an editor can show.
std::string write_points(const Polyline& points, int depth) {
    constexpr std::size_t line_width = 88;
    std::string text = "[";
    std::size_t line_start = 0;
    for (const Point point : points) {
        const std::string item = write_point(point);
        if (text.size() - line_start + item.size() > line_width) {
            text += ",\n" + std::string(2 * depth + 1, ' ');
            line_start = text.size();
        } else if (text.size() > 1) {
            text += ", ";
        }
        text += item;
    }
    return text + "]";
}

std::string write_line(const Line& line) {
    // The nearest axis tells the side as well as the true normal does, and reads better.
    return fmt::format(
        R"({{"from": {}, "to": {}, "heading": {}}})", write_point(std::min(line.from, line.to)),
        write_point(std::max(line.from, line.to)), write_point(to_point(line.nearest_heading())));
}

template <class Item, class Write>
std::string write_one_a_line(const std::vector<Item>& items, Write write) {
    std::string text = "[";
    for (const Item& item : items) text += (text.size() > 1 ? ",\n    " : "\n    ") + write(item);
    return text + "\n  ]";
}

std::vector<std::string> write_options(const Rules& rules) {
    std::vector<std::string> members;
    for (const auto& [name, value] : unusual_settings_of(rules)) {
        if (name == "laps") continue;
        const bool is_number = to_number<double>(value).has_value();
        members.push_back(
            fmt::format(R"("{}": {})", name, is_number ? value : to_json_string(value)));
    }
    return members;
}

}  // namespace

std::string write_outline(const Layout& layout, const std::string& file) {
    if (layout.outline() == nullptr || !layout.finish_line) {
        throw InputError(file, "not-expressible",
                         "an outline file needs pen strokes for walls, and a finish line");
    }
    std::string text = "{\n  \"racetrack\": 1";
    const auto add = [&](std::string_view key, const std::string& value) {
        text += fmt::format(",\n  \"{}\": {}", key, value);
    };
    if (const std::string name = tidy_name(layout.name); !name.empty()) {
        add("name", to_json_string(name));
    }
    add("walls", write_one_a_line(layout.outline()->walls,
                                  [](const Polyline& wall) { return write_points(wall, 2); }));
    add("finish", write_line(*layout.finish_line));
    if (!layout.starts.empty()) {
        Polyline starts(layout.starts.size());
        std::ranges::transform(layout.starts, starts.begin(), to_point);
        add("starts", write_points(starts, 6));
    }
    if (!layout.checkpoint_lines.empty()) {
        add("checkpoints", write_one_a_line(layout.checkpoint_lines, write_line));
    }
    if (layout.rules.laps != 1) add("laps", std::to_string(layout.rules.laps));
    if (const auto options = write_options(layout.rules); !options.empty()) {
        add("rules", fmt::format("{{{}}}", fmt::join(options, ", ")));
    }
    return text + "\n}\n";
}

}  // namespace racetrack
