// The rows of a grid in JSON: an array of rows or of strings, or a string of lines, under any key.
#include <utility>

#include "solver/io/json.hpp"
#include "solver/io/legend/grids.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {
namespace {

struct HeldRows {
    JsonValue value;
    /// The object around it.
    std::optional<JsonValue> owner;
    std::size_t cells = 0;
};

bool is_container(const JsonValue& value) {
    return value.kind() == JsonValue::Kind::array || value.kind() == JsonValue::Kind::object;
}

/// A layer of a Tiled map is one array, with its width beside it.
std::size_t layer_width(const HeldRows& held) {
    const auto width = held.owner ? held.owner->find("width") : std::nullopt;
    const bool is_layer = width && held.value.key() == "data" && width->number() >= 1 &&
                          width->number() <= static_cast<double>(held.value.size());
    return is_layer ? static_cast<std::size_t>(width->number()) : 0;
}

/// Only lines as long as a neighbour count in full, so that a description outweighs no grid.
std::size_t cells_of_even_lines(std::string_view text) {
    if (text.find('\n') == std::string_view::npos) return 0;
    std::size_t cells = 1;
    for (std::size_t before = 0, unpaired = 0; !text.empty();) {
        const std::size_t length = count_characters(take_line(text));
        if (length == before) cells += length + unpaired;
        unpaired = std::exchange(before, length) == length ? 0 : length;
    }
    return cells;
}

/// Zero unless the value is rows. Pairs are coordinates, not rows.
std::size_t count_held_cells(const HeldRows& held) {
    using enum JsonValue::Kind;
    const JsonValue& value = held.value;
    if (value.kind() == string) return cells_of_even_lines(trim(value.text()));
    if (value.kind() != array) return 0;
    const std::vector<JsonValue> rows = value.items();
    if (layer_width(held) > 0 && rows[0].kind() == number) return rows.size();
    std::size_t cells = 0;
    for (const JsonValue& row : rows) {
        if (row.kind() != rows[0].kind()) return 0;
        if (row.kind() == string) {
            cells += row.text().size();
        } else if (row.kind() == array && std::ranges::none_of(row.items(), is_container)) {
            cells += row.size();
        } else {
            return 0;
        }
    }
    return cells > 2 * rows.size() ? cells : 0;
}

void collect_rows(HeldRows held, std::vector<HeldRows>& found) {
    held.cells = count_held_cells(held);
    if (held.cells > 0) return found.push_back(std::move(held));
    const bool is_object = held.value.kind() == JsonValue::Kind::object;
    for (const JsonValue& item : held.value.items()) {
        if (is_container(item) || item.kind() == JsonValue::Kind::string)
            collect_rows({item, is_object ? std::optional(held.value) : std::nullopt}, found);
    }
}

std::variant<Text, SymbolGrid> rows_in(const HeldRows& held, const std::string& file) {
    const bool is_string = held.value.kind() == JsonValue::Kind::string;
    const std::vector<JsonValue> items = is_string ? std::vector{held.value} : held.value.items();
    if (items[0].kind() == JsonValue::Kind::string) {
        std::string lines;
        for (const JsonValue& row : items) lines += row.text() + '\n';
        return Text(std::move(lines), file, [items](int line) {
            return items[std::min<std::size_t>(line, items.size()) - 1].place();
        });
    }
    SymbolGrid grid(file);
    const std::size_t width = is_container(items[0]) ? 0 : layer_width(held);
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (width == 0 || i % width == 0) grid.begin_row();
        for (const JsonValue& cell : width > 0 ? std::vector{items[i]} : items[i].items())
            grid.add(grid.index_of(cell.text().empty() ? " " : cell.text()));
    }
    if (width > 0) return grid;
    grid.place_of = [items](Vec node) -> std::optional<SourcePlace> {
        if (node.y < 0 || node.y >= std::ssize(items)) return std::nullopt;
        const std::vector<JsonValue> cells = items[node.y].items();
        return (node.x >= 0 && node.x < std::ssize(cells) ? cells[node.x] : items[node.y]).place();
    };
    return grid;
}

}  // namespace

std::optional<JsonGrid> json_grid(const Text& text) {
    std::vector<HeldRows> found;
    try {
        collect_rows({JsonValue::parse(text)}, found);
    } catch (const InputError&) {
        return std::nullopt;
    }
    if (found.empty()) return std::nullopt;
    std::ranges::stable_sort(found, std::greater(), &HeldRows::cells);
    const HeldRows& largest = found.front();
    JsonGrid grid{rows_in(largest, text.file())};
    if (const auto name = largest.owner ? largest.owner->find("name") : std::nullopt;
        name && name->kind() == JsonValue::Kind::string)
        grid.name = tidy_name(name->text());
    const auto is_rival = [&](const HeldRows& other) {
        const bool is_copy =
            !is_container(other.value) && other.value.text() == largest.value.text();
        return !is_copy && other.cells * 4 > largest.cells;
    };
    if (std::any_of(found.begin() + 1, found.end(), is_rival)) {
        grid.doubt = {"several-grids", Severity::warning,
                      "the file holds several grids, and this one, the largest, is read; for "
                      "another, save it alone",
                      std::nullopt, largest.value.place()};
    }
    return grid;
}

}  // namespace racetrack
