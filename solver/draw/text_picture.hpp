// A track in plain characters, a row of nodes a line, for a terminal.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "solver/rules/state.hpp"
#include "solver/track/track.hpp"

namespace racetrack::draw {

/// The colours that every terminal has.
enum class Tint { plain, dim, bold, red, green, yellow, blue, magenta, cyan };

/// `text` between the ANSI codes that give it this tint.
std::string tinted(std::string_view text, Tint tint);

/// `#` is wall and `.` road; `|` and `_` are thin walls left of and below a node of the road.
/// `S` is a start, `F` or an arrow the finish, and `a`, `b`, … are the checkpoints.
class TextPicture {
public:
    /// The road and the walls next to it.
    static Box window_for(const Road& road) { return road.nodes.bounds().grown(1); }
    /// Whether a picture of `window` has lines of at most `columns` characters.
    static bool fits(const Box& window, int columns);

    /// Shows the nodes in `window`, which may be any part of the track. Each gets three characters
    /// if that fits `columns`, else two.
    TextPicture(const Layout& layout, const Road& road, const Box& window, int columns);

    /// Writes ASCII `text` on a node, over what was there; of too long a text, its end. A node
    /// outside the window is left out.
    void mark(Vec node, std::string_view text, Tint tint);
    /// Marks each stop with its move's number. A node that is visited again keeps its first.
    void number_moves(const Path& line, Tint tint);

    /// The lines of the picture, under a numbered axis and beside one.
    std::string to_string(bool colour) const;

private:
    struct Glyph {
        char character = ' ';
        Tint tint = Tint::plain;
    };

    Glyph* glyphs_of(Vec node) {
        return &rows_[node.y - window_.min.y][(node.x - window_.min.x) * node_width_];
    }
    void draw_node(const Layout& layout, const Road& road, Vec node);
    void draw_thin_walls(const Outline& outline, const Road& road);
    void draw_gate(const Line& line, char character, Tint tint, const Road& road);
    std::string x_axis() const;

    Box window_;
    int node_width_;
    std::vector<std::vector<Glyph>> rows_;
};

}  // namespace racetrack::draw
