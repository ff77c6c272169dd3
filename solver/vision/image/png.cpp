#include <png.h>

#include <array>
#include <csetjmp>
#include <new>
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

/// libpng's state. Its simplified interface would do, but that garbles interlaced 16-bit files.
struct PngDecoder {
    std::string_view rest;
    std::array<char, 200> cause{};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, give_up,
                                             [](png_structp, png_const_charp) {});
    png_infop info = png_create_info_struct(png);
    std::vector<std::uint8_t> rgba;

    explicit PngDecoder(std::string_view bytes) : rest(bytes) {}
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&png, &info, nullptr); }

    static void give_up(png_structp png, png_const_charp message) {
        auto& cause = static_cast<PngDecoder*>(png_get_error_ptr(png))->cause;
        std::string_view(message).copy(cause.data(), cause.size() - 1);
        png_longjmp(png, 1);
    }

    static void take(png_structp png, png_bytep out, std::size_t count) {
        std::string_view& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->rest;
        if (count > rest.size()) png_error(png, "it ends early");
        rest.remove_prefix(rest.copy(reinterpret_cast<char*>(out), count));
    }

    /// A fault jumps back into this, so it must own nothing.
    bool decode() {
        if (info == nullptr) throw std::bad_alloc();
        if (setjmp(png_jmpbuf(png)) != 0) return false;  // NOLINT(cert-err52-cpp)
        png_set_read_fn(png, this, take);
        png_read_info(png, info);
        png_set_expand(png);
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png);
        png_read_update_info(png, info);
        const std::size_t row = png_get_rowbytes(png, info);
        rgba.resize(row * png_get_image_height(png, info));
        for (std::size_t at = 0; at < passes * rgba.size(); at += row)
            png_read_row(png, &rgba[at % rgba.size()], nullptr);
        return true;
    }
};

}  // namespace

Image decode_png(const ImageFile& file) {
    const std::string_view exif = check_chunks_and_find_exif(file);
    PngDecoder decoder(file.bytes);
    if (!decoder.decode()) file.refuse_as_damaged(decoder.cause.data());
    return upright(
        on_white(static_cast<int>(png_get_image_width(decoder.png, decoder.info)),
                 static_cast<int>(png_get_image_height(decoder.png, decoder.info)), decoder.rgba),
        exif);
}

}  // namespace racetrack
