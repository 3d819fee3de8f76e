#include "core/debug/history/field_log.h"

#include "core/run/values.h"

#include <bit>

namespace fw {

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
    const auto headOf = [&](FieldChange::Kind kind) {
        return Head{at.span, component, kind, static_cast<std::uint32_t>(index), known.name};
    };
    constexpr double exactBelow = 0x1p53; // From here on, a value may hold an integer beside its number.
    double* oldNumber = known.value.as<double>();
    const double* number = to.as<double>();
    if (oldNumber != nullptr && number != nullptr && std::abs(*oldNumber) < exactBelow &&
        std::abs(*number) < exactBelow) {
        if (*oldNumber != *number) {
            writeHead(at.records, object, headOf(FieldChange::Kind::Number));
            out_.plain(std::bit_cast<std::uint64_t>(std::exchange(*oldNumber, *number)) ^
                       std::bit_cast<std::uint64_t>(*number));
        }
    } else if (!sameValue(known.value, to)) {
        ByteWriter data;
        data.value(known.value);
        data.value(to);
        writeHead(at.records, object, headOf(FieldChange::Kind::One));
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
        writeHead(at.records, object,
                  {at.span, component, initial ? FieldChange::Kind::Initial : FieldChange::Kind::All});
        writeData(data);
        known = std::move(to);
    }
}

void FieldLog::shrinkToFit() {
    out_.shrinkToFit();
    heads_ = decltype(heads_)();
}

void FieldLog::writeHead(std::uint32_t records, Serial object, const Head& head) {
    const std::size_t place =
        (head.index + 7U * head.component + 16U * static_cast<unsigned>(head.kind)) % std::tuple_size_v<Heads>;
    heads_.resize(std::max(heads_.size(), place + 1));
    auto& [known, name] = heads_[place];
    const Head nameless{head.span, head.component, head.kind, head.index};
    const bool isNew = known != nameless || name != head.name;
    out_.count(2 * place + (isNew ? 1 : 0));
    if (isNew) {
        known = nameless;
        name = head.name;
        out_.count(head.span);
        out_.count(head.component);
        out_.plain(head.kind);
        out_.count(head.index);
        out_.text(head.name);
    }
    out_.difference(std::int64_t{records} - std::exchange(lastRecords_, records));
    out_.difference(std::int64_t{object} - std::exchange(lastObject_, object));
}

void FieldLog::writeData(const ByteWriter& data) {
    out_.count(data.bytes().size());
    out_.raw(data.bytes().data(), data.bytes().size());
}

void FieldLog::readNext(ByteReader& in, Heads& heads, FieldChange& change) {
    const std::uint64_t placeAndIsNew = in.count();
    Head& head = heads[placeAndIsNew / 2];
    if (placeAndIsNew % 2 != 0) {
        head = {static_cast<std::uint32_t>(in.count()), static_cast<std::uint16_t>(in.count()),
                in.plain<FieldChange::Kind>(), static_cast<std::uint32_t>(in.count()), in.text()};
    }
    change.at = {head.span, change.at.records + static_cast<std::uint32_t>(in.difference())};
    change.object += static_cast<Serial>(in.difference());
    change.component = head.component;
    change.kind = head.kind;
    change.index = head.index;
    change.name = head.name;
    change.data = in.raw(change.kind == FieldChange::Kind::Number ? sizeof(double) : in.count());
}

} // namespace fw
