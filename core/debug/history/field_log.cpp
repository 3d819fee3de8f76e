#include "core/debug/history/field_log.h"

#include "core/run/values.h"

#include <bit>

namespace fw {
namespace {

constexpr unsigned fieldKindBits = 2;

} // namespace

void FieldChange::applyTo(Fields& fields, Direction direction) const {
    ByteReader in(data);
    if (kind >= Kind::All) {
        fields = in.fields();
        if (direction == Direction::Forward) {
            fields = in.fields();
        }
        return;
    }
    Value& value = fields[index].value;
    if (kind == Kind::Number) {
        double& number = *value.as<double>();
        number = std::bit_cast<double>(std::bit_cast<std::uint64_t>(number) ^ in.plain<std::uint64_t>());
        return;
    }
    value = in.value();
    if (direction == Direction::Forward) {
        value = in.value();
    }
}

std::pair<Fields, Fields> FieldChange::sides() const {
    ByteReader in(data);
    const auto next = [&](int number) {
        return kind >= Kind::All ? in.fields() : Fields{{std::string(name), kind == Kind::One ? in.value() : number}};
    };
    Fields from = next(0);
    return {std::move(from), next(1)};
}

void FieldLog::set(Instant at, Serial object, std::uint16_t component, Fields& fields, std::size_t index,
                   const Value& to) {
    Field& known = fields[index];
    constexpr double exactBelow = 0x1p53; // From here on, a value may hold an integer beside its number.
    double* oldNumber = known.value.as<double>();
    const double* number = to.as<double>();
    if (oldNumber != nullptr && number != nullptr && std::abs(*oldNumber) < exactBelow &&
        std::abs(*number) < exactBelow) {
        if (*oldNumber != *number) {
            writeHead(at, object, component, FieldChange::Kind::Number);
            out_.count(index);
            out_.text(known.name);
            out_.plain(std::bit_cast<std::uint64_t>(std::exchange(*oldNumber, *number)) ^
                       std::bit_cast<std::uint64_t>(*number));
        }
    } else if (!sameValue(known.value, to)) {
        ByteWriter data;
        data.value(known.value);
        data.value(to);
        writeHead(at, object, component, FieldChange::Kind::One);
        out_.count(index);
        out_.text(known.name);
        writeData(data);
        known.value = to;
    }
}

void FieldLog::setAll(Instant at, Serial object, std::uint16_t component, Fields& known, Fields to, bool initial) {
    if (!initial && std::ranges::equal(known, to, {}, &Field::name, &Field::name)) {
        for (std::size_t index = 0; index < known.size(); ++index) {
            set(at, object, component, known, index, to[index].value);
        }
    } else if (!sameFields(known, to)) {
        ByteWriter data;
        data.fields(known);
        data.fields(to);
        writeHead(at, object, component, initial ? FieldChange::Kind::Initial : FieldChange::Kind::All);
        writeData(data);
        known = std::move(to);
    }
}

void FieldLog::writeHead(Instant at, Serial object, std::uint16_t component, FieldChange::Kind kind) {
    out_.difference(std::int64_t{at.span} - lastAt_.span);
    out_.difference(std::int64_t{at.records} - lastAt_.records);
    out_.difference(std::int64_t{object} - lastObject_);
    out_.count(unsigned{component} << fieldKindBits | static_cast<unsigned>(kind));
    lastAt_ = at;
    lastObject_ = object;
}

void FieldLog::writeData(const ByteWriter& data) {
    out_.count(data.bytes().size());
    out_.raw(data.bytes().data(), data.bytes().size());
}

void FieldLog::readNext(ByteReader& in, FieldChange& change) {
    change.at.span += static_cast<std::uint32_t>(in.difference());
    change.at.records += static_cast<std::uint32_t>(in.difference());
    change.object += static_cast<Serial>(in.difference());
    const std::uint64_t componentAndKind = in.count();
    change.component = static_cast<std::uint16_t>(componentAndKind >> fieldKindBits);
    change.kind = static_cast<FieldChange::Kind>(componentAndKind & ((1U << fieldKindBits) - 1));
    change.index = change.kind < FieldChange::Kind::All ? static_cast<std::uint32_t>(in.count()) : 0;
    change.name = change.kind < FieldChange::Kind::All ? in.text() : std::string_view();
    change.data = in.raw(change.kind == FieldChange::Kind::Number ? sizeof(double) : in.count());
}

} // namespace fw
