// Picture files, decoded.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "solver/io/colours.hpp"

namespace racetrack {

/// Opaque and upright, as a viewer would show it on white.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgb;  ///< Three bytes a pixel, row by row from the top.

    Rgb at(int x, int y) const {
        const std::uint8_t* pixel = &rgb[3 * (static_cast<std::size_t>(y) * width + x)];
        return {pixel[0], pixel[1], pixel[2]};
    }
};

/// True also for kinds that `decode_image` only gives advice on, such as HEIC.
bool is_picture(std::string_view bytes);

/// Reads JPEG, PNG, GIF (the first frame), BMP, PPM, PGM and PBM. Throws `InputError`, naming
/// `file`, for any other kind, and for a picture that is cut off, damaged or larger than
/// `limits::pixels`.
Image decode_image(std::string_view bytes, const std::string& file);

/// The bytes of a JPEG file.
std::string encode_jpeg(const Image& image);

}  // namespace racetrack
