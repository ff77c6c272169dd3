// Row by row: the mark, the number of columns in a byte, a list of numbers, and their checksum.
// Sheets that were printed must stay readable, so another order needs another mark.
#include "solver/io/stamp.hpp"

#include <boost/crc.hpp>

#include <cmath>
#include <map>
#include <numeric>
#include <stdexcept>

#include "solver/track/limits.hpp"

namespace racetrack {
namespace {

using StampNumbers = std::vector<std::int64_t>;

constexpr int fewest_stamp_columns = 12 * modules_per_square;
constexpr int most_stamp_columns = 39 * modules_per_square;
constexpr std::size_t most_stamp_numbers = 400;
constexpr std::size_t most_stamped_wall_numbers = 80;
/// In squares. No printed track is longer.
constexpr int longest_stamped_side = 2500;

std::uint32_t checksum_of(const StampNumbers& numbers) {
    boost::crc_32_type sum;
    for (const std::int64_t number : numbers) {
        for (int shift = 0; shift < 32; shift += 8) sum.process_byte(number >> shift & 0xff);
    }
    return sum.checksum();
}

/// Makes a layout into numbers, most of them small.
struct StampWriter {
    StampNumbers numbers;

    void add(std::int64_t number) { numbers.push_back(number); }
    void add(Vec node) { numbers.insert(numbers.end(), {node.x, node.y}); }
    void add(const std::string& text) {
        add(std::ssize(text));
        numbers.insert(numbers.end(), text.begin(), text.end());
    }

    /// As steps, in the largest unit that measures them.
    void add(const Polyline& points) {
        std::int64_t unit = units_per_square;
        for (const Point point : points) unit = std::gcd(unit, std::gcd(point.x, point.y));
        numbers.insert(numbers.end(), {std::ssize(points), units_per_square / unit});
        Point last;
        for (const Point point : points) {
            numbers.insert(numbers.end(), {(point.x - last.x) / unit, (point.y - last.y) / unit});
            last = point;
        }
    }

    void add(const Line& line) { add(Polyline{line.from, line.to}); }

    /// As runs of equal steps, up to one of none.
    void add(const std::vector<Vec>& nodes) {
        Vec last;
        for (std::size_t i = 0; i < nodes.size();) {
            const Vec step = nodes[i] - last;
            int count = 0;
            for (; i < nodes.size() && nodes[i] - last == step; ++count) last = nodes[i++];
            add(count);
            add(step);
        }
        add(0);
    }

    template <class First, class Second>
    void add(const std::pair<First, Second>& pair) {
        add(pair.first);
        add(pair.second);
    }

    template <class Range>
    void add_all(const Range& items) {
        add(std::ssize(items));
        for (const auto& item : items) add(item);
    }

    void add_shape(const Grid& grid) {
        std::map<int, std::vector<Vec>> zones;
        for_each_node(grid.bounds(), [&](Vec node) {
            if (grid.at(node) > Cell::road) zones[static_cast<int>(grid.at(node))].push_back(node);
        });
        add(Vec{grid.width(), grid.height()});
        add_all(zones);
    }

    void add_shape(const Outline& outline) {
        add(2 * std::ranges::count_if(outline.walls, [](const Polyline& wall) {
                return !wall.empty() && wall.front() != wall.back();
            }));
        StampWriter walls;
        walls.add_all(outline.walls);
        if (walls.numbers.size() > most_stamped_wall_numbers) walls.numbers = {0};
        numbers.insert(numbers.end(), walls.numbers.begin(), walls.numbers.end());
    }
};

/// The reverse. Throws `std::out_of_range` at what no writer writes.
class StampReader {
public:
    explicit StampReader(StampNumbers numbers) : numbers_(std::move(numbers)) {}

    Stamp stamp() {
        Stamp stamp;
        Layout& layout = stamp.layout;
        stamp.room.min = node({});
        stamp.room.max = stamp.room.min + size();
        stamp.measure = numbers_.at(next_++);
        if (number(0, 1) == 0) {
            layout.shape = grid();
        } else {
            stamp.wall_ends = number(0, 2 * limits::wall_points);
            Outline& outline = layout.shape.emplace<Outline>();
            for (int i = count(); i > 0; --i) outline.walls.push_back(polyline());
        }
        if (number(0, 1) == 1) layout.finish_line = line();
        for (int i = count(); i > 0; --i) layout.checkpoint_lines.push_back(line());
        layout.starts = nodes();
        for (int i = count(); i > 0; --i) {
            const Option* rule = rule_options().find(text());
            require(rule != nullptr && !set_rule(layout.rules, *rule, text()));
        }
        return stamp;
    }

private:
    static void require(bool is_sound) {
        if (!is_sound) throw std::out_of_range("stamp");
    }

    int number(std::int64_t least, std::int64_t most) {
        const std::int64_t value = numbers_.at(next_++);
        require(value >= least && value <= most);
        return static_cast<int>(value);
    }

    int count() { return number(0, longest_stamped_side); }
    Vec size() { return {count(), count()}; }

    /// A step from `last`, in units of which a square has `finer`.
    Vec node(Vec last, int finer = 1) {
        const std::int64_t most = std::int64_t{limits::coordinate} * finer;
        return last +
               Vec{number(-most - last.x, most - last.x), number(-most - last.y, most - last.y)};
    }

    std::string text() {
        std::string letters(count(), ' ');
        for (char& letter : letters) letter = static_cast<char>(number(' ', '~'));
        return letters;
    }

    Polyline polyline() {
        Polyline points(number(1, most_stamp_numbers));
        const int finer = number(1, units_per_square);
        Vec last;
        for (Point& point : points) {
            last = node(last, finer);
            point = {last.x * units_per_square / finer, last.y * units_per_square / finer};
        }
        return points;
    }

    Line line() {
        const Polyline ends = polyline();
        require(ends.front() != ends.back());
        return {{ends.front(), ends.back()}};
    }

    std::vector<Vec> nodes() {
        std::vector<Vec> all;
        Vec last;
        for (int run = count(); run > 0; run = count()) {
            for (const Vec step = node(last) - last; run > 0; --run) {
                all.push_back(last = last + step);
                require(king_length(last) <= limits::coordinate);
            }
        }
        return all;
    }

    Grid grid() {
        const Vec sides = size();
        require(sides.x > 0 && sides.y > 0);
        Grid cells(sides.x, sides.y);
        for (int i = count(); i > 0; --i) {
            const auto zone = static_cast<Cell>(
                number(static_cast<int>(Cell::finish), static_cast<int>(Cell::checkpoint_9)));
            for (const Vec at : nodes()) {
                require(cells.bounds().contains(at));
                cells.set(at, zone);
            }
        }
        return cells;
    }

    StampNumbers numbers_;
    std::size_t next_ = 0;
};

}  // namespace

std::int64_t measure_walls(const Layout& layout) {
    if (const Grid* grid = layout.grid()) {
        StampNumbers cells;
        for_each_node(grid->bounds(),
                      [&](Vec node) { cells.push_back(static_cast<int>(grid->at(node))); });
        return checksum_of(cells) >> 9;
    }
    double length = 0;
    for (const auto& [from, to] : layout.outline()->pieces())
        length += std::hypot(to_squares(to.x - from.x), to_squares(to.y - from.y));
    return std::lround(length);
}

std::vector<Vec> write_stamp(const Layout& layout, const Box& room) {
    StampWriter writer;
    writer.add(room.min);
    writer.add(room.max - room.min);
    writer.add(measure_walls(layout));
    writer.add(layout.grid() != nullptr ? 0 : 1);
    std::visit([&](const auto& shape) { writer.add_shape(shape); }, layout.shape);
    writer.add(layout.finish_line ? 1 : 0);
    if (layout.finish_line) writer.add(*layout.finish_line);
    writer.add_all(layout.checkpoint_lines);
    writer.add(layout.starts);
    writer.add_all(unusual_settings_of(layout.rules));
    if (writer.numbers.size() > most_stamp_numbers) return {};

    const int columns = std::clamp((room.width() - 3) * modules_per_square, fewest_stamp_columns,
                                   most_stamp_columns);
    std::vector<Vec> black;
    int index = 0;
    const auto put = [&](std::uint64_t value, int bits) {
        for (int bit = 0; bit < bits; ++bit, ++index) {
            if ((value >> bit & 1) != 0) black.push_back({index % columns, index / columns});
        }
    };
    // Its sign comes first, and after every four bits whether more follow.
    const auto put_number = [&](std::int64_t number) {
        for (std::uint64_t rest = 2 * std::abs(number) + (number < 0 ? 1 : 0);; rest >>= 4) {
            put(rest, 4);
            put(rest >= 16 ? 1 : 0, 1);
            if (rest < 16) return;
        }
    };
    for (const char module : stamp_mark) put(module == '#' ? 1 : 0, 1);
    put(columns, 8);
    put_number(std::ssize(writer.numbers));
    std::ranges::for_each(writer.numbers, put_number);
    put(checksum_of(writer.numbers), 32);
    return black;
}

std::optional<Stamp> stamp_of(StampNumbers numbers) try {
    return StampReader(std::move(numbers)).stamp();
} catch (const std::out_of_range&) {
    return std::nullopt;
}

std::optional<Stamp> read_stamp(const std::function<bool(Vec)>& is_black) {
    int columns = fewest_stamp_columns;
    auto index = static_cast<int>(stamp_mark.size());
    const auto take = [&](int bits) {
        std::int64_t value = 0;
        for (int bit = 0; bit < bits; ++bit, ++index)
            value |= std::int64_t{is_black({index % columns, index / columns}) ? 1 : 0} << bit;
        return value;
    };
    const auto take_number = [&] {
        std::int64_t value = take(4);
        for (int shift = 4; take(1) == 1 && shift < 40; shift += 4) value |= take(4) << shift;
        return value % 2 == 0 ? value / 2 : -(value / 2);
    };
    columns = std::max(static_cast<int>(take(8)), fewest_stamp_columns);
    StampNumbers numbers(std::clamp<std::int64_t>(take_number(), 0, most_stamp_numbers));
    std::ranges::generate(numbers, take_number);
    if (take(32) != checksum_of(numbers)) return std::nullopt;
    return stamp_of(std::move(numbers));
}

}  // namespace racetrack
