package io.mrawk.syntax;

/** A function that exists only once its extension is loaded. Until then its name is free. */
public enum ExtensionFunction {
  CHDIR(BundledExtension.FILEFUNCS, "chdir", 1),
  STAT(BundledExtension.FILEFUNCS, "stat", 2),
  FNMATCH(BundledExtension.FNMATCH, "fnmatch", 3),
  BEGIN_EDIT(BundledExtension.INPLACE, "inplace::begin", 2),
  END_EDIT(BundledExtension.INPLACE, "inplace::end", 2),
  INTDIV(BundledExtension.INTDIV, "intdiv", 3),
  CHR(BundledExtension.ORDCHR, "chr", 1),
  ORD(BundledExtension.ORDCHR, "ord", 1),
  READFILE(BundledExtension.READFILE, "readfile", 1),
  GETTIMEOFDAY(BundledExtension.TIME, "gettimeofday", 0),
  SLEEP(BundledExtension.TIME, "sleep", 1);

  private final BundledExtension extension;
  private final String word;
  private final int fewestArguments;

  ExtensionFunction(BundledExtension extension, String word, int fewestArguments) {
    this.extension = extension;
    this.word = word;
    this.fewestArguments = fewestArguments;
  }

  public BundledExtension extension() {
    return extension;
  }

  /** The name as a script writes it. */
  public String word() {
    return word;
  }

  /** As in gawk, there is no most: surplus arguments are evaluated and ignored. */
  public int fewestArguments() {
    return fewestArguments;
  }
}
