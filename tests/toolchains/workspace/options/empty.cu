// The targets of this package are analysed, never compiled.
