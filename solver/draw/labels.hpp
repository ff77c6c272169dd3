// Fitting text: widths, lines, and a place for each label near what it names, clear of the others.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "solver/draw/scene.hpp"
#include "solver/track/geometry.hpp"

namespace racetrack::draw {

/// A generous guess, since the reader's font is not known.
double text_width(std::string_view text, double size, bool bold = false);

/// `text` in lines of at most `width`, broken at spaces. What does not fit ends in an ellipsis.
std::vector<std::string> wrap(std::string_view text, double size, bool bold, double width,
                              std::size_t most_lines);

/// Text whose figures have their middle at `centre`.
Text centred(Spot centre, std::string text, double size, Colour colour, bool bold = false);

struct Label {
    Spot target;
    std::string text;
    Colour colour;
    Spot side{0, -1};      ///< The direction from the target that suits it best.
    double clearance = 4;  ///< The radius of what it names.
};

class LabelPlacer {
public:
    explicit LabelPlacer(const Rect& frame);

    /// No label will cover `area`.
    void reserve(const Rect& area) { mark(area, forbidden); }
    bool is_free(const Rect& area) const { return clutter(area) < forbidden; }
    /// Labels will cover these lines only if there is no other room.
    void avoid(const Contours& lines, double width);

    /// The label's text and, if it stands far off, a pointer. Nothing if there is no room.
    std::vector<Item> place(const Label& label);

private:
    static constexpr std::uint16_t forbidden = 10'000;

    template <class Visit>
    void for_each_cell(const Rect& area, Visit&& visit) const;
    void mark(const Rect& area, std::uint16_t cost);
    /// What it costs to cover `area`.
    double clutter(const Rect& area) const;

    Rect frame_;
    Box room_;  ///< In cells.
    std::vector<std::uint16_t> costs_;
};

}  // namespace racetrack::draw
