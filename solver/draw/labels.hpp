// Finds each label a place near what it names, clear of all the others.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solver/draw/scene.hpp"

namespace racetrack::draw {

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
    void reserve(const Rect& area);
    bool is_free(const Rect& area) const;
    /// Labels will cover these lines only if there is no other room.
    void avoid(const Contours& lines, double width);

    /// The label's text and, if it stands far off, a pointer. Nothing if there is no room.
    std::vector<Item> place(const Label& label);

private:
    enum class Use : std::uint8_t { free, avoided, reserved };

    template <class Visit>
    void for_each_cell(const Rect& area, Visit&& visit) const;
    void mark(const Rect& area, Use use);
    /// How many avoided cells `area` covers; nothing if it may not be used at all.
    std::optional<int> clutter(const Rect& area) const;

    Rect frame_;
    int columns_;
    int rows_;
    std::vector<Use> cells_;
};

}  // namespace racetrack::draw
