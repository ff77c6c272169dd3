#include "solver/draw/text_picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "solver/track/segment_index.hpp"

namespace racetrack::draw {
namespace {

int number_width(int first, int last) {
    return static_cast<int>(std::max(std::to_string(first).size(), std::to_string(last).size()));
}

int y_axis_width(const Box& window) {
    return number_width(window.min.y, window.max.y);
}

std::int64_t line_width(const Box& window, int node_width) {
    return y_axis_width(window) + 1 + std::int64_t{window.width()} * node_width;
}

// Letters, since numbers are for moves. They end before `v`, which is an arrow.
char checkpoint_letter(std::size_t number) {
    return number <= 'u' - 'a' + 1 ? static_cast<char>('a' + number - 1) : '+';
}

}  // namespace

std::string tinted(std::string_view text, Tint tint) {
    constexpr std::array codes{"", "2", "1", "1;31", "1;32", "1;33", "1;34", "1;35", "1;36"};
    if (tint == Tint::plain || text.empty()) return std::string(text);
    return fmt::format("\x1b[{}m{}\x1b[0m", codes[static_cast<std::size_t>(tint)], text);
}

bool TextPicture::fits(const Box& window, int columns) {
    return line_width(window, 2) <= columns;
}

TextPicture::TextPicture(const Layout& layout, const Road& road, const Box& window, int columns)
    : window_(window),
      node_width_(line_width(window, 3) <= columns ? 3 : 2),
      rows_(window.height(), std::vector<Glyph>(window.width() * node_width_)) {
    for_each_node(window_, [&](Vec node) { draw_node(layout, road, node); });
    if (const Outline* outline = layout.outline()) draw_thin_walls(*outline, road);
    for (std::size_t i = 0; i < layout.checkpoint_lines.size(); ++i) {
        draw_gate(layout.checkpoint_lines[i], checkpoint_letter(i + 1), Tint::cyan, road);
    }
    for (const Vec start : layout.starts) mark(start, "S", Tint::green);
    // Last, since starts often cover the whole line, and its arrows tell which way to drive.
    if (const auto& line = layout.finish_line) {
        draw_gate(*line, line->arrow(), Tint::bold, road);
    }
}

void TextPicture::draw_node(const Layout& layout, const Road& road, Vec node) {
    if (!road.nodes.contains(node)) {
        const auto is_road = [&](Vec step) { return road.nodes.contains(node + step); };
        if (std::ranges::any_of(all_accelerations, is_road)) mark(node, "#", Tint::plain);
        return;
    }
    const Cell cell = layout.grid() ? layout.grid()->at(node) : Cell::road;
    if (cell == Cell::finish) {
        mark(node, "F", Tint::bold);
    } else if (const int number = checkpoint_number(cell); number > 0) {
        mark(node, std::string(1, checkpoint_letter(number)), Tint::cyan);
    } else {
        mark(node, ".", Tint::dim);
    }
}

void TextPicture::draw_thin_walls(const Outline& outline, const Road& road) {
    const SegmentIndex walls(outline.pieces());
    const auto parted = [&](Vec a, Vec b) {
        return road.nodes.contains(a) && road.nodes.contains(b) &&
               walls.first_contact({to_point(a), to_point(b)});
    };
    for_each_node(window_, [&](Vec node) {
        if (parted(node, node + Vec{0, 1})) mark(node, "___", Tint::plain);
        if (parted(node, node - Vec{1, 0})) *glyphs_of(node) = {'|'};
    });
}

// One node in each row or column that the line passes: the nearest, and of two the one ahead.
void TextPicture::draw_gate(const Line& line, char character, Tint tint, const Road& road) {
    const Point span = line.to - line.from;
    const std::int64_t reach = std::max(std::abs(span.x), std::abs(span.y)) * units_per_square;
    for_each_node(window_, [&](Vec node) {
        const std::int64_t side = line.side(to_point(node));
        const std::int64_t along = dot(to_point(node) - line.from, span);
        if (road.nodes.contains(node) && side > -reach / 2 && side <= reach / 2 && along >= 0 &&
            along <= dot(span, span)) {
            mark(node, std::string(1, character), tint);
        }
    });
}

void TextPicture::mark(Vec node, std::string_view text, Tint tint) {
    if (!window_.contains(node)) return;
    Glyph* glyphs = glyphs_of(node);
    for (int column = node_width_ - 1; column >= 0; --column) {
        if (!text.empty()) {
            glyphs[column] = {text.back(), tint};
            text.remove_suffix(1);
        } else if (glyphs[column].character != '|' && glyphs[column].character != '_') {
            glyphs[column] = {};
        }
    }
}

void TextPicture::number_moves(const Path& line, Tint tint) {
    for (std::size_t move = line.size(); move-- > 0;) {
        mark(line[move].at, std::to_string(move), tint);
    }
}

// Each number ends above its node's last character.
std::string TextPicture::x_axis() const {
    const int margin = y_axis_width(window_) + 1;
    const int widest = number_width(window_.min.x, window_.max.x);
    const int step = widest < node_width_ ? 1 : 5;
    std::string axis;
    for (int x = window_.min.x; x <= window_.max.x; ++x) {
        const std::string number = std::to_string(x);
        const std::size_t end = margin + (x - window_.min.x + 1) * node_width_;
        if (x % step != 0 || axis.size() + number.size() >= end) continue;
        axis.resize(end - number.size(), ' ');
        axis += number;
    }
    return axis;
}

std::string TextPicture::to_string(bool colour) const {
    const auto styled = [&](const std::string& text, Tint tint) {
        return colour ? tinted(text, tint) : text;
    };
    std::string text = styled(x_axis(), Tint::dim) + '\n';
    int y = window_.min.y;
    for (std::vector<Glyph> row : rows_) {
        row.insert(row.begin(), Glyph{});
        while (!row.empty() && row.back().character == ' ') row.pop_back();
        text += styled(fmt::format("{:>{}}", y++, y_axis_width(window_)), Tint::dim);
        std::string run;
        Tint tint = Tint::plain;
        for (const Glyph& glyph : row) {
            if (glyph.character != ' ' && glyph.tint != tint) {
                text += styled(std::exchange(run, {}), std::exchange(tint, glyph.tint));
            }
            run += glyph.character;
        }
        text += styled(run, tint) + '\n';
    }
    return text;
}

}  // namespace racetrack::draw
