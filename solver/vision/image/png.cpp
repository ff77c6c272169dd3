#include <png.h>

#include <memory>
#include <vector>

#include "solver/vision/image/codecs.hpp"

namespace racetrack {
namespace {

/// Walks the chunks to the last one, which shows that the file is whole.
std::string_view check_chunks_and_find_exif(const ImageFile& file) {
    constexpr std::size_t frame = 12;  // A chunk's length, name and checksum.
    if (file.bytes.size() > 8 && file.bytes.substr(4, 4) != "\r\n\x1a\n") {
        file.refuse_as_damaged("it was copied as text");
    }
    std::string_view exif;
    for (std::size_t at = 8; at + frame <= file.bytes.size();) {
        const std::size_t length = png_get_uint_32(file.data() + at);
        const std::string_view name = file.bytes.substr(at + 4, 4);
        if (name == "IEND") return exif;
        if (name == "eXIf") exif = file.bytes.substr(at + 8, length);
        if (name == "IHDR" && at + 16 <= file.bytes.size()) {
            file.check_size(png_get_uint_32(file.data() + at + 8),
                            png_get_uint_32(file.data() + at + 12));
        }
        at += frame + length;
    }
    file.refuse_as_cut_off();
}

}  // namespace

Image decode_png(const ImageFile& file) {
    const std::string_view exif = check_chunks_and_find_exif(file);
    png_image png{.version = PNG_IMAGE_VERSION};
    const std::unique_ptr<png_image, decltype(&png_image_free)> release(&png, png_image_free);
    if (png_image_begin_read_from_memory(&png, file.data(), file.bytes.size()) == 0) {
        file.refuse_as_damaged(png.message);
    }
    png.format = PNG_FORMAT_RGBA;
    // Scanners write 16 bits with the same gamma as 8, whereas libpng would assume none.
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    std::vector<std::uint8_t> rgba(std::size_t{4} * png.width * png.height);
    if (png_image_finish_read(&png, nullptr, rgba.data(), 0, nullptr) == 0) {
        file.refuse_as_damaged(png.message);
    }
    return upright(on_white(static_cast<int>(png.width), static_cast<int>(png.height), rgba), exif);
}

}  // namespace racetrack
