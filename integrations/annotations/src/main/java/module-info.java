/** What the JCache annotations do, for any container. */
@SuppressWarnings("module")
module io.redjay.annotations {
    requires transitive io.redjay;
    requires org.slf4j;

    exports io.redjay.annotations;
    exports io.redjay.annotations.internal to
            io.redjay.cdi,
            io.redjay.guice,
            io.redjay.spring;

    opens io.redjay.annotations to
            io.redjay;
}
