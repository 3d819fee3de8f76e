#include "core/base/bytes.h"

#include "core/base/pack.h"

namespace fw {
namespace {

/// Stands in place of the index of the variant.
constexpr std::uint64_t largeIntegerTag = std::variant_size_v<Value::Variant>;

} // namespace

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
