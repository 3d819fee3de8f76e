# cmake -DFILE=<file> -P Gzip.cmake writes <file>.gz.
file(ARCHIVE_CREATE OUTPUT ${FILE}.gz PATHS ${FILE} FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)
