// A scene as PNG or PDF. These need Cairo, which is why they stand apart from draw/.
#pragma once

#include <string>

#include "solver/draw/paper.hpp"
#include "solver/draw/scene.hpp"

namespace racetrack::draw {

std::string to_png(const Scene& scene);

/// A scene that was made for paper is at true size, on the sheets of `paginate`. Any other is
/// fitted to one sheet. Each sheet's foot says which.
std::string to_pdf(const Scene& scene, const Paper& paper);

}  // namespace racetrack::draw
