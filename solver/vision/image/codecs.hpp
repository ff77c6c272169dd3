// The decoders behind `decode_image`, and what they share.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "solver/vision/image/image.hpp"

namespace racetrack {

struct ImageFile {
    std::string_view bytes;
    std::string name;
    std::string_view kind;  ///< Such as "PNG".

    const unsigned char* data() const {
        return reinterpret_cast<const unsigned char*>(bytes.data());
    }

    [[noreturn]] void refuse_as_cut_off() const;
    [[noreturn]] void refuse_as_damaged(std::string_view cause) const;
    /// Refuses a size that is empty or past the limit.
    void check_size(std::int64_t width, std::int64_t height) const;
};

Image decode_jpeg(const ImageFile& file);
Image decode_png(const ImageFile& file);
/// For a file whose size has been checked.
Image decode_with_stb(const ImageFile& file);
Image decode_gif(const ImageFile& file);
Image decode_bmp(const ImageFile& file);
/// Two letters are no signature: a track's title or its first row may begin with them.
bool has_pnm_header(std::string_view bytes);
Image decode_pnm(const ImageFile& file);

/// Lays pixels of four bytes, the last being opacity, on white.
Image on_white(int width, int height, std::span<const std::uint8_t> rgba);

/// Turns and mirrors as the EXIF block says, which starts at its TIFF header.
Image upright(Image image, std::string_view exif);

}  // namespace racetrack
