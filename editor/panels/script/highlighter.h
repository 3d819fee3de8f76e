#pragma once

#include "editor/widgets/theme.h"

class QTextDocument;

namespace fw {

/// From now on, as it changes. The ending of a file's name tells the language; an unknown one stays plain.
void highlightCode(const Theme& theme, QTextDocument* document, const QString& fileEnding);

} // namespace fw
