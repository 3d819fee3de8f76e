#pragma once

#include "core/check/vocabulary.h"
#include "serialization/json/diagnostic_list.h"
#include "serialization/json/json_node.h"
#include "serialization/json/text_source.h"

namespace fw {

/// Reads values of known types out of one text. A wrong one becomes an error that names its place, its subject
/// and its key, and leaves the destination alone, so that reading can go on to find the next.
class ValueReader {
public:
    ValueReader(const TextSource& source, DiagnosticList& diagnostics, Subject subject = {})
        : source_(&source), diagnostics_(&diagnostics), subject_(subject) {}

    [[nodiscard]] const TextSource& source() const { return *source_; }
    [[nodiscard]] bool isErrorLimitReached() const { return diagnostics_->isFull(); }
    [[nodiscard]] ValueReader aboutObject(std::string_view id) const;
    [[nodiscard]] ValueReader aboutComponent(std::string_view type) const;
    [[nodiscard]] ValueReader aboutRule(int index) const;

    // The functions that return a bool return false after reporting an error.

    bool fail(std::size_t offset, const std::string& message) const;
    void warn(std::size_t offset, const std::string& message) const;
    /// Fails with `"key": expected WHAT, found ...`.
    bool expected(const JsonNode& node, const std::string& what) const;
    bool expectObject(const JsonNode& node, const char* what = "an object") const;
    bool expectArray(const JsonNode& node, const char* what) const;
    /// The member of `object`. If it is missing, so is the node.
    [[nodiscard]] const JsonNode& require(const JsonNode& object, std::string_view key) const;

    bool read(const JsonNode& node, bool& out) const;
    bool read(const JsonNode& node, double& out) const;
    bool read(const JsonNode& node, std::string& out) const;
    bool read(const JsonNode& node, int& out, int min = std::numeric_limits<int>::min()) const;
    bool read(const JsonNode& node, std::int64_t& out,
              std::int64_t min = std::numeric_limits<std::int64_t>::min()) const;
    bool read(const JsonNode& node, ComponentRef& out) const;
    /// An id or a name, where null stands for none.
    bool readReference(const JsonNode& node, std::string& out) const;

    template <int Size>
    bool read(const JsonNode& node, glm::vec<Size, double>& out) const {
        return readNumbers(node, {&out[0], Size});
    }

    template <class T, class... Limits>
    bool read(const JsonNode& node, std::optional<T>& out, Limits... limits) const {
        T value{};
        const bool fine = read(node, value, limits...);
        if (fine) {
            out = std::move(value);
        }
        return fine;
    }

    template <class Enum>
    bool readName(const JsonNode& node, Enum& out) const {
        const auto index = readChoice(node, namesOf(Enum{}));
        out = index ? static_cast<Enum>(*index) : out;
        return index.has_value();
    }
    [[nodiscard]] std::optional<std::size_t> readChoice(const JsonNode& node, NameList names) const;

    void warnOfUnknownType(const JsonNode& type, const Registry& registry) const;
    void warnOfUnknownField(const JsonNode& member, NameList known) const;
    /// Warns of a member that is none of `known`, and adds it to `kept` as it is.
    void keepUnknown(const JsonNode& member, NameList known, Fields& kept) const;
    /// The same for each member of `object` that is none of `known`.
    void keepUnknownMembers(const JsonNode& object, NameList known, Fields& kept) const;
    /// The same for a known key with a value of another type. Files from before the key had its meaning may have one.
    void keepOfOtherType(const JsonNode& member, const std::string& expected, Fields& kept) const;

private:
    bool readNumbers(const JsonNode& node, std::span<double> out) const;
    bool readWhole(const JsonNode& node, std::int64_t& out, std::int64_t min, std::int64_t max) const;

    const TextSource* source_;
    DiagnosticList* diagnostics_;
    Subject subject_;
};

} // namespace fw
