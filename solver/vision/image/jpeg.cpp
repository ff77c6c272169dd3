// clang-format off
#include <cstdio>
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include <array>
#include <csetjmp>
#include <new>
#include <vector>

#include "solver/vision/image/codecs.hpp"

namespace racetrack {
namespace {

using namespace std::string_view_literals;

/// Each scan of a progressive file costs a pass over the picture. Cameras write about ten.
constexpr int most_scans = 100;

/// libjpeg's state, with its errors turned into exceptions.
class Decoder {
public:
    explicit Decoder(const ImageFile& file) : file_(file) {
        info.err = jpeg_std_error(&errors_);
        info.client_data = this;
        errors_.error_exit = give_up;
        errors_.emit_message = on_message;
        attempt([&] { jpeg_create_decompress(&info); });
        progress_.progress_monitor = on_progress;
        info.progress = &progress_;
    }
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() { jpeg_destroy_decompress(&info); }

    /// A fault jumps out of `step`, so it must own nothing.
    template <class Step>
    void attempt(Step step) {
        if (setjmp(escape_) == 0) {  // NOLINT(cert-err52-cpp): C code cannot be thrown through.
            step();
            return;
        }
        if (errors_.msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
        if (errors_.msg_code == JWRN_JPEG_EOF) file_.refuse_as_cut_off();
        if (info.input_scan_number > most_scans) file_.refuse_as_damaged("too many scans");
        std::array<char, JMSG_LENGTH_MAX> cause{};
        errors_.format_message(reinterpret_cast<j_common_ptr>(&info), cause.data());
        file_.refuse_as_damaged(cause.data());
    }

    jpeg_decompress_struct info{};

private:
    static Decoder& of(j_common_ptr common) { return *static_cast<Decoder*>(common->client_data); }

    [[noreturn]] static void give_up(j_common_ptr common) {
        std::longjmp(of(common).escape_, 1);  // NOLINT(cert-err52-cpp)
    }

    /// Many bytes left over after a scan show that it was misread, unless they are all alike.
    bool skipped_padding() const {
        constexpr std::size_t few = 64;
        const auto count = static_cast<std::size_t>(errors_.msg_parm.i[0]);
        if (info.input_scan_number == 0 || count < few) return true;
        const std::string_view read =
            file_.bytes.substr(0, file_.bytes.size() - info.src->bytes_in_buffer);
        return read.size() - read.find_last_not_of(read.back()) + few > count;
    }

    /// Most warnings mean that pixels were made up. These are quirks of cameras and lose nothing.
    static void on_message(j_common_ptr common, int level) {
        const int code = common->err->msg_code;
        const bool is_padding = code == JWRN_EXTRANEOUS_DATA && of(common).skipped_padding();
        const bool is_quirk =
            code == JWRN_NOT_SEQUENTIAL || code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM;
        if (level < 0 && !is_padding && !is_quirk) give_up(common);
    }

    static void on_progress(j_common_ptr common) {
        if (of(common).info.input_scan_number > most_scans) give_up(common);
    }

    const ImageFile& file_;
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    std::jmp_buf escape_{};
};

std::string exif_of(const jpeg_decompress_struct& info) {
    constexpr std::string_view label = "Exif\0\0"sv;
    for (const auto* marker = info.marker_list; marker != nullptr; marker = marker->next) {
        const std::string_view data(reinterpret_cast<const char*>(marker->data),
                                    marker->data_length);
        if (data.starts_with(label)) return std::string(data.substr(label.size()));
    }
    return {};
}

void append_inks(const std::vector<std::uint8_t>& cmyk, bool is_inverted,
                 std::vector<std::uint8_t>& rgb) {
    const auto light = [&](std::size_t i) { return is_inverted ? cmyk[i] : 255 - cmyk[i]; };
    for (std::size_t i = 0; i < cmyk.size(); i += 4) {
        for (std::size_t ink = 0; ink < 3; ++ink) {
            rgb.push_back(static_cast<std::uint8_t>(light(i + ink) * light(i + 3) / 255));
        }
    }
}

}  // namespace

Image decode_jpeg(const ImageFile& file) {
    Decoder decoder(file);
    jpeg_decompress_struct& info = decoder.info;
    decoder.attempt([&] {
        jpeg_mem_src(&info, file.data(), file.bytes.size());
        jpeg_save_markers(&info, JPEG_APP0 + 1, 0xffff);
        jpeg_read_header(&info, TRUE);
    });
    file.check_size(info.image_width, info.image_height);
    const std::size_t header_bytes = file.bytes.size() - info.src->bytes_in_buffer;
    if (file.bytes.find("\xff\xd9", header_bytes) == std::string_view::npos)
        file.refuse_as_cut_off();

    const std::string exif = exif_of(info);
    const bool is_inks = info.jpeg_color_space == JCS_CMYK || info.jpeg_color_space == JCS_YCCK;
    info.out_color_space = is_inks ? JCS_CMYK : JCS_RGB;
    decoder.attempt([&] { jpeg_start_decompress(&info); });

    Image image{static_cast<int>(info.output_width), static_cast<int>(info.output_height)};
    image.rgb.reserve(std::size_t{3} * image.width * image.height);
    std::vector<std::uint8_t> row(std::size_t{info.output_width} * info.output_components);
    while (info.output_scanline < info.output_height) {
        JSAMPROW start = row.data();
        decoder.attempt([&] { jpeg_read_scanlines(&info, &start, 1); });
        if (is_inks) {
            append_inks(row, info.saw_Adobe_marker != 0, image.rgb);
        } else {
            image.rgb.insert(image.rgb.end(), row.begin(), row.end());
        }
    }
    decoder.attempt([&] { jpeg_finish_decompress(&info); });
    return upright(std::move(image), exif);
}

}  // namespace racetrack
