#include "solver/io/png_track.hpp"

#include <boost/crc.hpp>

#include "solver/io/formats/formats.hpp"

namespace racetrack {
namespace {

/// The last capital tells an editor that changes the pixels to drop the chunk.
constexpr std::string_view track_chunk_name = "raCE";
constexpr std::string_view png_end{"\0\0\0\0IEND\xae\x42\x60\x82", 12};

std::string big_endian(std::size_t number) {
    std::string bytes;
    for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(number >> shift & 0xff);
    return bytes;
}

std::string png_checksum(std::string_view bytes) {
    boost::crc_32_type sum;
    sum.process_bytes(bytes.data(), bytes.size());
    return big_endian(sum.checksum());
}

/// The track's chunk and the last one. Not every editor drops a chunk, so ours has a checksum of
/// the `picture` before it.
std::string png_tail(std::string_view picture, std::string_view text) {
    const std::string chunk = std::string(track_chunk_name) + png_checksum(picture).append(text);
    return big_endian(chunk.size() - track_chunk_name.size()) + chunk +
           png_checksum(chunk).append(png_end);
}

}  // namespace

std::string with_track(std::string png, const Layout& layout) {
    const std::string text = native_text_within(4 << 20, layout);
    if (text.empty() || !png.ends_with(png_end)) return png;
    png.resize(png.size() - png_end.size());
    return png + png_tail(png, text);
}

std::optional<std::string> track_in_png(std::string_view png) {
    // Of the length, the name and each checksum.
    constexpr std::size_t field = 4;
    if (!png.starts_with("\x89PNG") || !png.ends_with(png_end)) return std::nullopt;
    for (std::size_t at = 8; at + 4 * field + png_end.size() <= png.size();) {
        std::size_t length = 0;
        for (const unsigned char byte : png.substr(at, field)) length = length << 8 | byte;
        if (length > png.size() - at) break;
        if (png.substr(at + field, field) == track_chunk_name && length >= field) {
            const std::string_view text = png.substr(at + 3 * field, length - field);
            if (png.substr(at) == png_tail(png.substr(0, at), text)) return std::string(text);
            break;
        }
        at += 3 * field + length;
    }
    return std::nullopt;
}

}  // namespace racetrack
