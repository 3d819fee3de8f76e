#include "core/debug/why/write_text.h"

#include "core/debug/history/record_text.h"
#include "core/run/values.h"

namespace fw {
namespace {

std::string sideText(const std::optional<Value>& value, Digits digits) {
    constexpr std::size_t longest = 120;
    std::string text = value ? valueText(*value, digits) : "(not kept)";
    if (text.size() <= longest) {
        return text;
    }
    std::size_t end = longest;
    while ((static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80) { // Inside a character.
        --end;
    }
    return text.substr(0, end) + "…";
}

std::string changeText(const ValueWrite& write) {
    if (write.from && write.to && sameValue(*write.from, *write.to) && !isPartial(*write.to)) {
        return sideText(write.to, Digits::Rounded) + ", unchanged";
    }
    const bool roundingHidesIt = sideText(write.from, Digits::Rounded) == sideText(write.to, Digits::Rounded);
    const Digits digits = roundingHidesIt ? Digits::Exact : Digits::Rounded;
    return sideText(write.from, digits) + " → " + sideText(write.to, digits);
}

} // namespace

WriteText writeText(const History& history, const ValueAddress& asked, const ValueWrite& write) {
    const std::string frame = "frame " + std::to_string(write.frame);
    WriteText text;
    text.change = (write.path != asked.path ? valuePathText(write.path) + ": " : "") + changeText(write);
    text.source = sourceText(write.source, history, write.frame);
    text.remark = write.through.empty() ? "" : "by replacing " + valuePathText(write.through);
    if (!write.enginePart.empty()) {
        text.writer = write.enginePart;
        text.when = frame;
        return text;
    }
    const std::string component = componentText(write.components, write.component);
    text.writer = write.objectName + (component.empty() ? "" : "'s " + component);
    text.when = (write.callback ? history.profile().nameOf(*write.callback) + " of " : "its top level in ") + frame;
    return text;
}

std::string closingText(const ValueWrites& writes) {
    if (!writes.caveat.empty()) {
        return "Some writes may be missing: " + writes.caveat + ".";
    }
    if (writes.writes.empty()) {
        return "Nothing has written it: it is as the object began.";
    }
    return writes.replacedTable || writes.writes.size() == ValueWrites::most
               ? "For earlier writes, ask at an earlier moment."
               : "There were no other writes.";
}

} // namespace fw
