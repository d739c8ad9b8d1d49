package io.mrawk.cli;

/** What --help prints. */
final class Help {
  static final String TEXT =
      """
      Usage: mrawk [OPTIONS] 'PROGRAM' [FILE | NAME=VALUE]...
             mrawk [OPTIONS] -f SCRIPT [FILE | NAME=VALUE]...
             mrawk stream ARGS     run a Hadoop Streaming job with awk inside its tasks
             mrawk test DIR        run folders of jobs, and compare what they produce
             mrawk check FILES     find mistakes in scripts, or with --job in a job
             mrawk lsp             serve an editor over standard input and output

      The program:
        -f, --file SCRIPT          read it from a file; may be repeated
        -e, --source TEXT          add this text to it
        -i, --include SCRIPT       add a library from AWKPATH, once
        -i inplace                 replace each input file with what is printed for it
        -l, --load NAME            add the functions of an extension: filefuncs, fnmatch,
                                   intdiv, ordchr, readfile or time
        -E, --exec SCRIPT          as -f, and all later words are files

      Input and output:
        -F, --field-separator FS   split fields at FS
        -v, --assign NAME=VALUE    set a variable before BEGIN
        -k, --csv                  read comma-separated values; -F gives another delimiter
            --header               take column names from each file's first record: $"name"
            --print-header         as --header, and print the names once, with any new columns
            --skip-lines N         pass over the first N lines of each file, such as a title
            --csv-output           print comma-separated values, quoted where needed
            --jsonl                read a JSON value from each line: $"user", $"tags.2"
        -b, --characters-as-bytes  count bytes, even in a UTF-8 locale
            --interactive          write output after every statement

      Behaviour:
        -t, --sorted-keys          run for (key in array) in ascending order
        -P, --posix                turn gawk's extensions off
            --mawk                 follow mawk's rules, as a job's mawk command does
        -S, --sandbox              no commands, no ENVIRON, and no files but those named here
            --max-bad-records N    set aside up to N records on which the script fails
            --bad-records FILE     write them there, in place of standard error
            --threads N            use N threads for a large file, in place of one for each core
            --plan                 say whether the script can use several threads, and stop
            --dump-syntax          print the syntax tree and stop
        -h, --help                 print this text
        -V, --version              print the version

      A FILE of - is standard input, and -- ends the options.
      MRAWK_OPTS holds options for the JVM, such as -Xmx8g.
      """;

  private Help() {}
}
