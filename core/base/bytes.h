#pragma once

#include <framewalk/value.h>

#include <cstddef>
#include <cstring>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

// A compact form of values that never leaves one run of one build: for memory, and for its own processes.

namespace fw {

using Bytes = std::span<const std::byte>;

class ByteWriter {
public:
    void raw(const void* data, std::size_t size) {
        if (size > 0) {
            std::memcpy(room(size), data, size);
            size_ += size;
        }
    }
    template <class Plain>
    [[gnu::always_inline]] void plain(const Plain& item) {
        static_assert(std::is_trivially_copyable_v<Plain>);
        std::memcpy(room(sizeof item), &item, sizeof item);
        size_ += sizeof item;
    }
    /// One byte for each seven bits that it needs.
    [[gnu::always_inline]] void count(std::uint64_t number) {
        number < 0x80 ? plain(static_cast<std::uint8_t>(number)) : longCount(number);
    }
    /// Short if it is near 0, on either side.
    void difference(std::int64_t number) {
        count((static_cast<std::uint64_t>(number) << 1U) ^ static_cast<std::uint64_t>(number >> 63U));
    }
    void text(std::string_view text) {
        count(text.size());
        raw(text.data(), text.size());
    }
    void value(const Value& value);
    void fields(const Fields& fields);

    [[nodiscard]] Bytes bytes() const { return {buffer_.data(), size_}; }
    void clear() { size_ = 0; }
    void reserve(std::size_t size) { room(size); }
    void shrinkToFit() { buffer_ = {buffer_.begin(), buffer_.begin() + static_cast<std::ptrdiff_t>(size_)}; }

private:
    [[gnu::always_inline]] std::byte* room(std::size_t size) {
        if (size_ + size > buffer_.size()) [[unlikely]] {
            grow(size);
        }
        return buffer_.data() + size_;
    }
    void grow(std::size_t size);
    void longCount(std::uint64_t number);

    std::vector<std::byte> buffer_;
    std::size_t size_ = 0;
};

/// Reads what a `ByteWriter` wrote. It throws `std::out_of_range` if the bytes are not that.
class ByteReader {
public:
    explicit ByteReader(Bytes bytes) : at_(bytes.data()), end_(bytes.data() + bytes.size()) {}

    [[nodiscard]] bool atEnd() const { return at_ == end_; }
    [[nodiscard]] Bytes rest() const { return {at_, end_}; }
    [[nodiscard]] Bytes raw(std::size_t size) {
        if (size > static_cast<std::size_t>(end_ - at_)) [[unlikely]] {
            refuse();
        }
        at_ += size;
        return {at_ - size, size};
    }
    template <class Plain>
    [[nodiscard]] Plain plain() {
        Plain item{};
        std::memcpy(static_cast<void*>(&item), raw(sizeof item).data(), sizeof item);
        return item;
    }
    [[nodiscard, gnu::always_inline]] std::uint64_t count() {
        return at_ != end_ && *at_ < std::byte{0x80} ? std::to_integer<std::uint64_t>(*at_++) : longCount();
    }
    [[nodiscard]] std::int64_t difference() {
        const std::uint64_t number = count();
        return static_cast<std::int64_t>((number >> 1U) ^ (0 - (number & 1U)));
    }
    /// It points into the bytes.
    [[nodiscard]] std::string_view text() {
        const Bytes characters = raw(count());
        return {reinterpret_cast<const char*>(characters.data()), characters.size()};
    }
    [[nodiscard]] Value value();
    [[nodiscard]] Fields fields();

    [[noreturn]] static void refuse();

private:
    [[nodiscard]] std::uint64_t longCount();

    const std::byte* at_;
    const std::byte* end_;
};

} // namespace fw
