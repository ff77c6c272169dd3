// From a photo, a scan or a computer drawing to a track.
#pragma once

#include <string>
#include <vector>

#include "solver/io/load_options.hpp"
#include "solver/track/draft.hpp"
#include "solver/track/spot.hpp"
#include "solver/vision/image/image.hpp"

namespace racetrack {

/// Where the squares of a track lie in its picture: the pixel of every node from `first` on.
/// Between nodes and beyond them it interpolates. Pixel (0,0) has its centre at 0,0.
class Frame {
public:
    /// Upright and flat: node (0,0) lies at `origin`.
    explicit Frame(double pixels_per_square = 1, Spot origin = {});
    /// `nodes` go row by row, and there are at least two each way.
    Frame(int columns, std::vector<Spot> nodes, Vec first = {});

    Spot to_pixel(Spot squares) const;
    Spot to_squares(Spot pixel) const;
    /// The side of a square at this place on the page, in pixels.
    double square_size(Spot squares) const;

    Vec first() const { return first_; }
    int columns() const { return columns_; }
    int rows() const { return static_cast<int>(nodes_.size()) / columns_; }

private:
    int columns_;
    std::vector<Spot> nodes_;
    Vec first_;
};

struct PictureReading {
    /// An outline, not yet validated. Every guess is a note, and every doubt an error.
    Draft draft;
    Frame frame;
};

PictureReading read_picture(const Image& image, const std::string& file,
                            const PictureOptions& options = {});

/// The page from `first` to `last` corner, in squares, flat and upright in an image of this size.
/// What the picture does not show is light grey.
Image unwarp(const Image& image, const Frame& frame, Spot first, Spot last, int width, int height);

/// "x,y" and "x,y,x,y" in whole pixels, as the options take them.
std::string in_pixels(Spot pixel);
std::string in_pixels(const Span& line);

/// The side of the square blocks of one colour that the picture is made of.
int block_size(const Image& image);

}  // namespace racetrack
