/** The JCache annotations in Jakarta CDI. */
module io.redjay.cdi {
    requires transitive io.redjay.annotations;
    requires transitive jakarta.cdi;

    exports io.redjay.cdi;

    opens io.redjay.cdi; // to whichever container makes its beans

    provides jakarta.enterprise.inject.spi.Extension with
            io.redjay.cdi.RedjayExtension;
}
