#include "core/base/bytes.h"

#include "core/base/pack.h"

namespace fw {
namespace {

/// Stands in place of the index of the variant.
constexpr std::uint64_t largeIntegerTag = std::variant_size_v<Value::Variant>;

} // namespace

void ByteWriter::grow(std::size_t size) {
    buffer_.resize(size_ * 2 + size);
}

void ByteWriter::longCount(std::uint64_t number) {
    std::byte* const first = room(10);
    std::byte* at = first;
    for (; number >= 0x80; number >>= 7U) {
        *at++ = static_cast<std::byte>(number | 0x80U);
    }
    *at = static_cast<std::byte>(number);
    size_ += static_cast<std::size_t>(at - first) + 1;
}

void ByteWriter::value(const Value& value) {
    if (const auto integer = value.largeInteger()) {
        count(largeIntegerTag);
        plain(*integer);
    } else {
        pack(*this, value.data);
    }
}

void ByteWriter::fields(const Fields& fields) {
    pack(*this, fields);
}

std::uint64_t ByteReader::longCount() {
    std::uint64_t number = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        const auto part = plain<std::uint8_t>();
        number |= std::uint64_t{part & 0x7FU} << shift;
        if (part < 0x80) {
            break;
        }
    }
    return number;
}

Value ByteReader::value() {
    const std::uint64_t tag = count();
    if (tag == largeIntegerTag) {
        return plain<std::int64_t>();
    }
    Value read;
    read.data = packing::unpackAlternative<Value::Variant>(*this, tag);
    return read;
}

Fields ByteReader::fields() {
    return unpack<Fields>(*this);
}

void ByteReader::refuse() {
    throw std::out_of_range("the bytes are cut short or garbled");
}

} // namespace fw
