// Netpbm's PBM, PGM and PPM, in figures (P1 to P3) or in bytes (P4 to P6).
#include <algorithm>
#include <charconv>
#include <optional>

#include "solver/vision/image/codecs.hpp"

namespace racetrack {
namespace {

constexpr std::string_view pnm_blanks = " \t\r\n\v\f";

/// Takes a number of up to so many digits, and the blanks and comments before it.
std::optional<int> take_pnm_number(std::string_view& rest, std::size_t digits = 9) {
    while (!rest.empty() && (rest[0] == '#' || pnm_blanks.find(rest[0]) != std::string::npos))
        rest.remove_prefix(rest[0] == '#' ? std::min(rest.find_first_of("\r\n"), rest.size()) : 1);
    unsigned number = 0;
    const std::string_view figures = rest.substr(0, digits);
    const auto [end, fault] =
        std::from_chars(figures.data(), figures.data() + figures.size(), number);
    if (fault != std::errc{}) return std::nullopt;
    rest.remove_prefix(end - rest.data());
    return static_cast<int>(number);
}

struct PnmHeader {
    bool is_text = false;
    bool is_bits = false;
    int channels = 1;
    int width = 0;
    int height = 0;
    int brightest = 1;
    std::string_view body;
};

std::optional<PnmHeader> pnm_header(std::string_view rest) {
    const auto take_blank = [&] {
        const bool is_blank = rest.find_first_of(pnm_blanks) == 0;
        if (is_blank) rest.remove_prefix(1);
        return is_blank;
    };
    if (rest.size() < 2 || rest[0] != 'P' || rest[1] < '1' || rest[1] > '6') return std::nullopt;
    const int kind = rest[1] - '1';
    PnmHeader header{kind < 3, kind % 3 == 0, kind % 3 == 2 ? 3 : 1};
    rest.remove_prefix(2);
    if (!take_blank()) return std::nullopt;
    header.width = take_pnm_number(rest).value_or(0);
    header.height = take_pnm_number(rest).value_or(0);
    if (!header.is_bits) header.brightest = take_pnm_number(rest).value_or(0);
    if (header.width == 0 || header.height == 0 || header.brightest == 0 || !take_blank())
        return std::nullopt;
    header.body = rest;
    if (header.is_text && !take_pnm_number(rest) && !rest.empty()) return std::nullopt;
    return header;
}

int take_written_sample(std::string_view& rest, bool is_bits, const ImageFile& file) {
    const auto number = take_pnm_number(rest, is_bits ? 1 : 9);
    if (!number && rest.empty()) file.refuse_as_cut_off();
    if (!number) file.refuse_as_damaged("a sample is no number");
    return *number;
}

}  // namespace

bool has_pnm_header(std::string_view bytes) {
    return pnm_header(bytes).has_value();
}

Image decode_pnm(const ImageFile& file) {
    auto [is_text, is_bits, channels, width, height, brightest, rest] = *pnm_header(file.bytes);
    file.check_size(width, height);
    if (brightest > 0xffff) file.refuse_as_damaged("its samples have more than 16 bits");
    const int sample_bytes = brightest > 0xff ? 2 : 1;
    // A header that was written as text on Windows ends in two bytes.
    const std::size_t row_bytes =
        is_bits ? (width + 7) / 8 : std::size_t{1} * width * channels * sample_bytes;
    if (!is_text && rest.size() == row_bytes * height + 1 && rest[0] == '\n' &&
        file.bytes[file.bytes.size() - rest.size() - 1] == '\r')
        rest.remove_prefix(1);

    Image image{width, height};
    int byte = 0;
    for (int i = 0; i < width * height * channels; ++i) {
        int sample = 0;
        if (is_text) {
            sample = take_written_sample(rest, is_bits, file);
        } else {
            const int bit = is_bits ? i % width % 8 : 0;
            for (int part = 0; bit == 0 && part < sample_bytes; ++part) {
                if (rest.empty()) file.refuse_as_cut_off();
                byte = static_cast<std::uint8_t>(rest[0]);
                sample = sample << 8 | byte;
                rest.remove_prefix(1);
            }
            if (is_bits) sample = byte >> (7 - bit) & 1;
        }
        if (sample > brightest) file.refuse_as_damaged("a sample is above the header's maximum");
        const int light = is_bits ? 255 * (1 - sample) : (255 * sample + brightest / 2) / brightest;
        image.rgb.insert(image.rgb.end(), 3 / channels, static_cast<std::uint8_t>(light));
    }
    return image;
}

}  // namespace racetrack
