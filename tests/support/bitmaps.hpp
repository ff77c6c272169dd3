// Pictures for tests, made without an image library.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "solver/vision/image/image.hpp"

namespace racetrack::test {

/// A block of `zoom` pixels each way for each character. The palette holds 0xRRGGBB.
inline Image pixel_art(const std::vector<std::string>& rows,
                       const std::map<char, std::uint32_t>& palette, int zoom = 1) {
    Image image{static_cast<int>(rows[0].size()) * zoom, static_cast<int>(rows.size()) * zoom};
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            for (const int shift : {16, 8, 0})
                image.rgb.push_back(palette.at(rows[y / zoom][x / zoom]) >> shift);
        }
    }
    return image;
}

inline std::string to_bmp(const Image& image) {
    const int row_bytes = (3 * image.width + 3) / 4 * 4;
    std::string bytes = "BM";
    constexpr int one_plane_of_24_bits = 24 << 16 | 1;
    for (const int number : {54 + row_bytes * image.height, 0, 54, 40, image.width, image.height,
                             one_plane_of_24_bits, 0, 0, 0, 0, 0, 0}) {
        for (const int shift : {0, 8, 16, 24}) bytes += static_cast<char>(number >> shift);
    }
    for (int y = image.height - 1; y >= 0; --y) {
        for (int x = 0; x < image.width; ++x) {
            for (const int channel : {2, 1, 0})
                bytes += static_cast<char>(image.rgb[3 * (y * image.width + x) + channel]);
        }
        bytes.append(row_bytes - 3 * image.width, '\0');
    }
    return bytes;
}

}  // namespace racetrack::test
