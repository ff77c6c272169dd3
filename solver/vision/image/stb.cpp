// What stb does: it reads GIF and BMP, and writes JPEG. It pads a file that ends early with zeros,
// so each is first checked to be whole.
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include <bit>
#include <cerrno>
#include <cstdlib>
#include <memory>
#include <new>

#include "solver/vision/image/codecs.hpp"

namespace racetrack {
namespace {

/// Least significant byte first.
std::uint32_t number_at(const ImageFile& file, std::size_t at, std::size_t bytes) {
    if (at + bytes > file.bytes.size()) file.refuse_as_cut_off();
    std::uint32_t number = 0;
    for (std::size_t i = 0; i < bytes; ++i) number |= std::uint32_t{file.data()[at + i]} << (8 * i);
    return number;
}

std::size_t gif_palette_bytes(std::uint32_t flags) {
    return (flags & 0x80) != 0 ? std::size_t{6} << (flags & 7) : 0;
}

}  // namespace

Image decode_with_stb(const ImageFile& file) {
    int width = 0;
    int height = 0;
    int channels = 0;
    errno = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> rgba(
        stbi_load_from_memory(file.data(), static_cast<int>(file.bytes.size()), &width, &height,
                              &channels, 4),
        stbi_image_free);
    if (!rgba) {
        const char* cause = stbi_failure_reason();
        if (errno == ENOMEM) throw std::bad_alloc();
        file.refuse_as_damaged(cause != nullptr && *cause != '\0' ? cause : "bad data");
    }
    return on_white(width, height, {rgba.get(), std::size_t{4} * width * height});
}

Image decode_gif(const ImageFile& file) {
    file.check_size(number_at(file, 6, 2), number_at(file, 8, 2));
    std::size_t at = 13 + gif_palette_bytes(number_at(file, 10, 1));
    for (bool is_frame = false; !is_frame;) {
        const std::uint32_t block = number_at(file, at, 1);
        is_frame = block == ',';
        if (!is_frame && block != '!') file.refuse_as_damaged("it has no frame");
        at += is_frame ? 11 + gif_palette_bytes(number_at(file, at + 9, 1)) : 2;
        while (const std::uint32_t length = number_at(file, at++, 1)) at += length;
    }
    return decode_with_stb(file);
}

Image decode_bmp(const ImageFile& file) {
    const bool is_old = number_at(file, 14, 4) == 12;
    const std::size_t field = is_old ? 2 : 4;
    const std::int64_t width = static_cast<std::int32_t>(number_at(file, 18, field));
    // A negative height puts the top row first.
    const std::int64_t rows = static_cast<std::int32_t>(number_at(file, 18 + field, field));
    const std::int64_t height = std::abs(rows);
    file.check_size(width, height);
    const std::uint32_t compression = is_old ? 0 : number_at(file, 30, 4);
    if (compression != 0 && compression != 3) file.refuse_as_damaged("it is compressed");

    const std::uint32_t bits = number_at(file, 20 + 2 * field, 2);
    const std::int64_t first_row = number_at(file, 10, 4);
    const std::int64_t row_bytes = (width * bits + 31) / 32 * 4;
    if (first_row + row_bytes * (height - 1) + (width * bits + 7) / 8 > std::ssize(file.bytes))
        file.refuse_as_cut_off();
    if (bits > 8) return decode_with_stb(file);

    // stb miscounts an OS/2 palette, and takes colours from beyond the end of any.
    if (!std::has_single_bit(bits)) file.refuse_as_damaged("bad depth");
    Image image{static_cast<int>(width), static_cast<int>(height)};
    const std::int64_t palette = std::int64_t{14} + number_at(file, 14, 4);
    for (std::int64_t y = 0; y < height; ++y) {
        const std::int64_t row = first_row + row_bytes * (rows < 0 ? y : height - 1 - y);
        for (std::int64_t bit = 0; bit < width * bits; bit += bits) {
            const std::int64_t index =
                file.data()[row + bit / 8] >> (8 - bits - bit % 8) & ((1 << bits) - 1);
            const std::int64_t blue = palette + index * (is_old ? 3 : 4);
            if (blue + 3 > first_row) file.refuse_as_damaged("a colour is not in its palette");
            for (const int channel : {2, 1, 0}) image.rgb.push_back(file.data()[blue + channel]);
        }
    }
    return image;
}

std::string encode_jpeg(const Image& image) {
    constexpr int quality = 88;
    std::string bytes;
    const auto append = [](void* text, void* data, int count) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(data), count);
    };
    if (stbi_write_jpg_to_func(append, &bytes, image.width, image.height, 3, image.rgb.data(),
                               quality) == 0) {
        throw std::bad_alloc();
    }
    return bytes;
}

}  // namespace racetrack
