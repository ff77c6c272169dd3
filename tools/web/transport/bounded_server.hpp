// Left to itself, cpp-httplib reads headers of any size, and a request that trickles in for ever.
#pragma once

#include <httplib.h>
#include <poll.h>

#include <array>
#include <chrono>
#include <functional>

namespace racetrack::web {

/// A connection that seems to end once it has used up its bytes or its time.
class BoundedStream : public httplib::Stream {
public:
    BoundedStream(socket_t socket, std::function<bool()> is_closing)
        : socket_(socket), is_closing_(std::move(is_closing)) {}

    /// From now on.
    void allow(std::size_t bytes, std::chrono::seconds time) {
        bytes_left_ = bytes;
        deadline_ = Clock::now() + time;
    }

    bool is_readable() const override { return !unread_.empty() || waits_for(POLLIN, deadline_); }
    bool is_writable() const override { return waits_for(POLLOUT, Clock::time_point::max()); }

    ssize_t read(char* into, std::size_t size) override {
        if (bytes_left_ > 0 && unread_.empty() && is_readable()) {
            const ssize_t count = recv(socket_, buffer_.data(), buffer_.size(), MSG_DONTWAIT);
            if (count > 0) unread_ = {buffer_.data(), static_cast<std::size_t>(count)};
        }
        const std::size_t count = unread_.copy(into, std::min(size, bytes_left_));
        unread_.remove_prefix(count);
        bytes_left_ = count == 0 ? 0 : bytes_left_ - count;
        return static_cast<ssize_t>(count);
    }

    ssize_t write(const char* from, std::size_t size) override {
        return is_writable() ? ::send(socket_, from, size, MSG_DONTWAIT | MSG_NOSIGNAL) : -1;
    }

    void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
    void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
    socket_t socket() const override { return socket_; }

private:
    using Clock = std::chrono::steady_clock;

    static constexpr std::chrono::seconds longest_silence{5};
    static constexpr int glance_ms = 100;

    /// What is ready is taken even after the deadline: then the server was slow, not the client.
    bool waits_for(short event, Clock::time_point deadline) const {
        deadline = std::min(deadline, Clock::now() + longest_silence);
        pollfd watched{socket_, event, 0};
        while (poll(&watched, 1, 0) <= 0) {
            // An answer is still delivered while the server closes.
            if (Clock::now() > deadline || (event == POLLIN && is_closing_())) return false;
            poll(&watched, 1, glance_ms);
        }
        return true;
    }

    socket_t socket_;
    std::function<bool()> is_closing_;
    std::array<char, std::size_t{64} << 10> buffer_{};
    std::string_view unread_;
    std::size_t bytes_left_ = 0;
    Clock::time_point deadline_;
};

/// Takes one request from each connection.
class BoundedServer : public httplib::Server {
    static constexpr std::size_t most_head_bytes = std::size_t{64} << 10;
    static constexpr std::chrono::seconds head_time{5};
    static constexpr std::chrono::seconds body_time{60};

    bool process_and_close_socket(socket_t socket) override {
        BoundedStream stream(socket, [this] { return svr_sock_ == INVALID_SOCKET; });
        stream.allow(most_head_bytes, head_time);
        bool is_closed = false;
        const bool is_answered = process_request(stream, true, is_closed, [&](httplib::Request&) {
            // A body that is too large is read on for a while, or its sender would miss the answer.
            stream.allow(4 * payload_max_length_, body_time);
        });
        shutdown(socket, SHUT_RDWR);
        close(socket);
        return is_answered;
    }
};

}  // namespace racetrack::web
